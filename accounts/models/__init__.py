from accounts.models.economy import Economy
from accounts.models.former_nickname import FormerNickname
from accounts.models.identity import SiteIdentity
from accounts.models.moderation import ModerationEntry
from accounts.models.pets import Adoption, Pet
from accounts.models.player import FOR_GOOD, Avatar, Player, Voice
from accounts.models.sent_form import SentForm
from accounts.models.shipped import ShippedDefault
from accounts.models.sighting import Sighting
from accounts.models.tasks import Task, TaskProgress
from accounts.models.throttle import ThrottleCount
from accounts.models.transfer import Reason, Transfer
from accounts.models.ways_back import LoginLink, RecoveryCode

__all__ = [
    "FOR_GOOD",
    "Adoption",
    "Avatar",
    "Economy",
    "FormerNickname",
    "LoginLink",
    "ModerationEntry",
    "Pet",
    "Player",
    "Reason",
    "RecoveryCode",
    "SentForm",
    "ShippedDefault",
    "Sighting",
    "SiteIdentity",
    "Task",
    "TaskProgress",
    "ThrottleCount",
    "Transfer",
    "Voice",
]
