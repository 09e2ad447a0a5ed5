"""What may be a password."""

from functools import cache

from django.contrib.auth.password_validation import CommonPasswordValidator
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts import nicknames
from accounts.models import Player

SHORTEST = 8
_common = cache(CommonPasswordValidator)


class Validator:
    """Checks length, commonness and likeness to the nickname, with one message at a time."""

    def validate(self, password: str, user: Player | None = None) -> None:
        if len(password) < SHORTEST:
            raise ValidationError(_("A password has at least 8 characters."), code="short")
        if password.lower().strip() in _common().passwords:
            raise ValidationError(_("That password is too easy to guess."), code="common")
        if user and nicknames.key_of(password) == nicknames.key_of(user.nickname):
            raise ValidationError(_("A password cannot be the nickname."), code="nickname")

    def get_help_text(self) -> str:
        return _("At least 8 characters, and not easy to guess.")
