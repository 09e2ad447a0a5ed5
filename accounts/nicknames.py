"""What may be a nickname, and when two count as the same."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

SHORTEST, LONGEST = 2, 16
RETIRED_PREFIX = "#"  # a deleted account is called #<id>, which nobody can register

# Unicode files these as letters, marks or symbols, yet they draw nothing.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\ufffc\ufffd"
    "\U00013441\U00013442\U00016fe4\U0001d159\U000e0000-\U000e0fff]"
)
# Accents that fit on any letter. Vietnamese needs two at once.
_ACCENT_STACK = re.compile("[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f]{3}")
_MOST_STACKED_MARKS = 3  # Tibetan needs three


def normalise(text: str) -> str:
    """The form that is stored: ordinary widths, and single spaces between words only."""
    return re.sub(" +", " ", unicodedata.normalize("NFKC", text).strip())


def key_of(text: str) -> str:
    """Equal for nicknames that differ only in case or width."""
    return unicodedata.normalize("NFKC", normalise(text).casefold())


def validate(text: str) -> None:
    nickname = normalise(text)
    if not SHORTEST <= len(nickname) <= LONGEST:
        raise ValidationError(_("A nickname has 2 to 16 characters."), code="length")
    if not nickname.isprintable() or _BLANK.search(nickname):
        raise ValidationError(
            _("A nickname cannot hold control or invisible characters."), code="invisible"
        )
    if _has_stray_marks(nickname):
        raise ValidationError(_("A nickname cannot hold loose or piled-up accents."), code="marks")
    if nickname.startswith(RETIRED_PREFIX):
        raise ValidationError(_("A nickname cannot start with #."), code="reserved")


def _has_stray_marks(nickname: str) -> bool:
    if _ACCENT_STACK.search(unicodedata.normalize("NFD", nickname)):
        return True
    base, stacked = " ", ""
    for character in nickname:
        category = unicodedata.category(character)
        if not category.startswith("M"):
            base, stacked = character, ""
        elif category == "Me" or not base.isalpha() or character in stacked:
            return True
        elif category == "Mn":
            stacked += character
        if len(stacked) > _MOST_STACKED_MARKS:
            return True
    return False
