from accounts.models.access import FormerNickname, LoginLink, RecoveryCode, Sighting, ThrottleCount
from accounts.models.economy import Economy
from accounts.models.moderation import ModerationEntry
from accounts.models.pets import Adoption, Pet
from accounts.models.player import FOR_GOOD, Avatar, Player, Voice
from accounts.models.site import SentForm, ShippedDefault, SiteIdentity
from accounts.models.tasks import Task, TaskProgress
from accounts.models.transfer import Reason, Transfer
