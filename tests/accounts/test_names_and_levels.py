import pytest
from django.core.exceptions import ValidationError
from django.utils.translation import override

from accounts import levels, nicknames
from accounts.auth import guests
from tests.accounts.support import NOON


@pytest.mark.parametrize(
    "nickname",
    ["小明", "Ann Lee", "Nguyễn", "محمد", "हिन्दी", "สวัสดี", "한글", "🀄🐼", "<b>'\"", "x" * 16],
)
def test_any_script_makes_a_nickname(nickname):
    assert nicknames.validate(nickname) is None


@pytest.mark.parametrize(
    ("nickname", "code"),
    [
        *((name, "length") for name in ("", "a", " a\u3000", "x" * 17, "\ufdfa")),
        *((f"a{c}b", "invisible") for c in "\0\n\t\u200b\u200d\u202e\u3164\u2800\ufe0f\xad"),
        *((name, "marks") for name in ("\u0301ab", "ab\u0301\u0302\u0303\u0304")),
        *((name, "reserved") for name in ("#12", "＃12")),
    ],
)
def test_what_is_no_nickname(nickname, code):
    with pytest.raises(ValidationError) as refused:
        nicknames.validate(nickname)
    assert refused.value.code == code


@pytest.mark.parametrize(
    ("one", "other"), [("Ａbc", "aBC"), ("Straße", "STRASSE"), ("ｶﾅ", "カナ"), ("a  b", "A\u3000b")]
)
def test_case_and_width_make_no_difference(one, other):
    assert nicknames.key_of(one) == nicknames.key_of(other)


@pytest.mark.parametrize("language", ["en", "zh-hans"])
def test_guests_get_different_names_in_their_language(db, language, monkeypatch):
    monkeypatch.setattr(guests.secrets, "choice", lambda options: options[0])
    monkeypatch.setattr(guests.secrets, "randbelow", lambda limit: 0)
    with override(language):
        made = [guests.create_guest(NOON) for _ in range(5)]
    assert len({guest.nickname for guest in made}) == 5
    for guest in made:
        assert guest.nickname.isascii() == (language == "en")
        assert (guest.coins, guest.is_guest, guest.has_usable_password()) == (5000, True, False)


@pytest.mark.parametrize(("level", "experience"), [(2, 30), (3, 90), (6, 860), (50, 312_280)])
def test_where_levels_begin(level, experience):
    assert (levels.level_of(experience - 1), levels.level_of(experience)) == (level - 1, level)


def test_fifty_levels_and_fourteen_titles():
    assert (levels.level_of(0), levels.level_of(10**9), len(levels.TITLES)) == (1, 50, 14)
    names = [levels.title_of(level).name_zh for level in (1, 2, 5, 6, 48, 49)]
    assert names == ["立锥之地", "略有薄田", "略有薄田", "薄田数亩", "富可敌国", "列土封疆"]


def test_progress_within_a_level():
    assert levels.progress_of(100) == levels.Progress(3, 10, 140)
    assert levels.progress_of(10**9).remaining == 0
