"""What may be a nickname, and when two count as the same."""

import re
import unicodedata

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

SHORTEST, LONGEST = 2, 16  # an emoji counts as one, however many parts it has
# The columns' width, and so the log-in boxes' `maxlength`, which counts UTF-16 units.
MOST_UNITS = 255
RETIRED_PREFIX = "#"  # a deleted account is called #<id>, which nobody can register

# The forms of Unicode's UTS #51. Its pictographs include those that are yet to be drawn.
_PICTURE = r"\p{Extended_Pictographic}\ufe0f?\p{Emoji_Modifier}?"
_BRITISH_FLAGS = "|".join(
    "".join(chr(0xE0000 + ord(letter)) for letter in code) for code in ("gbeng", "gbsct", "gbwls")
)
EMOJI = regex.compile(
    r"(\p{Regional_Indicator}{2}"
    r"|[0-9#*]\ufe0f?\u20e3"
    rf"|\U0001f3f4(?:{_BRITISH_FLAGS})\U000e007f"
    rf"|{_PICTURE}(?:\u200d{_PICTURE}){{0,3}})"
)
_EMOJI_GLUE = re.compile("[\ufe0f\u200d]")  # keyboards differ in these, and they draw nothing

# Unicode files these as letters, marks or symbols, yet they draw nothing.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\ufffc\ufffd"
    "\U00013441\U00013442\U00016fe4\U0001d159\U000e0000-\U000e0fff]"
)
# Accents that fit on any letter. Vietnamese needs two at once.
_ACCENT_STACK = re.compile("[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f]{3}")
_MOST_STACKED_MARKS = 3  # Tibetan needs three


def normalise(text: str) -> str:
    """Return the form that is stored: ordinary widths, and single spaces between words only."""
    parts = EMOJI.split(text)  # every second part is an emoji, and NFKC would turn 🈶 into 有
    parts[::2] = (unicodedata.normalize("NFKC", part) for part in parts[::2])
    return re.sub(" +", " ", "".join(parts).strip())


def key_of(text: str) -> str:
    """Make a key that ignores case, width and the unseen parts of an emoji."""
    plain = normalise(unicodedata.normalize("NFKC", _EMOJI_GLUE.sub("", text)))
    return unicodedata.normalize("NFKC", plain.casefold())


def of_program(name: str, owner: str) -> str:
    """Mark a program's name, or mark it anew. No person's has these brackets: see `normalise`."""
    return f"AI·{name.removeprefix('AI·').partition('（')[0]}（{owner}）"


def without_mark(name: str) -> str:
    """Return what is left of a new program's name, if its owner has typed the mark too."""
    return re.sub("^(AI· ?)+", "", normalise(name))


def length_of(text: str) -> int:
    return len(EMOJI.sub("*", text))


def validate(text: str) -> None:
    stored = normalise(text)
    nickname = EMOJI.sub("*", stored)
    units = len(stored.encode("utf-16-le", "surrogatepass")) // 2
    if not SHORTEST <= length_of(stored) <= LONGEST or units > MOST_UNITS:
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
