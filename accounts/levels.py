"""Levels and titles, which follow from experience alone."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate

from accounts.languages import local_name

# The experience needed to leave each level. Nobody leaves the last.
EXPERIENCE_TO_LEAVE = (
    *(30, 60, 140, 270, 360, 520, 760, 980, 1280, 1650),
    *(2000, 2300, 2600, 2900, 3200, 3500, 3800, 4100, 4400, 4700),
    *(5000, 5300, 5600, 5900, 6200, 6500, 6800, 7100, 7400, 7860),
    *(8280, 8600, 9350, 9700, 9800, 10200, 10600, 11000, 11540, 12000),
    *(12000,) * 10,
)
TOP_LEVEL = len(EXPERIENCE_TO_LEAVE)
_EXPERIENCE_TO_REACH = (0, *accumulate(EXPERIENCE_TO_LEAVE[:-1]))


@dataclass(frozen=True)
class Title:
    """A title, held from `level` until the next one."""

    level: int
    name_zh: str
    name_en: str

    @property
    def name(self) -> str:
        return local_name(self)

    @property
    def last_level(self) -> int:
        return next((each.level - 1 for each in TITLES if each.level > self.level), TOP_LEVEL)

    @property
    def experience(self) -> int:
        return experience_to_reach(self.level)


TITLES = (
    Title(1, "立锥之地", "A Pinpoint of Land"),
    Title(2, "略有薄田", "A Small Plot"),
    Title(6, "薄田数亩", "A Few Lean Acres"),
    Title(11, "千亩薄田", "A Thousand Lean Acres"),
    Title(16, "安身立命", "Settled for Life"),
    Title(21, "良田百顷", "A Hundred Fine Fields"),
    Title(26, "良田千顷", "A Thousand Fine Fields"),
    Title(31, "良田万顷", "Ten Thousand Fine Fields"),
    Title(34, "独霸一方", "Lord of the Region"),
    Title(37, "沃野百里", "A Hundred Fertile Miles"),
    Title(40, "沃野千里", "A Thousand Fertile Miles"),
    Title(43, "沃野万里", "Ten Thousand Fertile Miles"),
    Title(46, "富可敌国", "Rich as a Kingdom"),
    Title(49, "列土封疆", "A Realm of One's Own"),
)


@dataclass(frozen=True)
class Progress:
    """`gained` of the `needed` experience to leave `level`. At the top level the bar is full."""

    level: int
    gained: int
    needed: int

    @property
    def is_top(self) -> bool:
        return self.level == TOP_LEVEL

    @property
    def remaining(self) -> int:
        return self.needed - self.gained


def level_of(experience: int) -> int:
    return bisect_right(_EXPERIENCE_TO_REACH, experience)


def experience_to_reach(level: int) -> int:
    return _EXPERIENCE_TO_REACH[level - 1]


def title_of(level: int) -> Title:
    return TITLES[bisect_right(TITLES, level, key=lambda title: title.level) - 1]


def progress_of(experience: int) -> Progress:
    level = level_of(experience)
    needed = EXPERIENCE_TO_LEAVE[level - 1]
    gained = needed if level == TOP_LEVEL else experience - experience_to_reach(level)
    return Progress(level, gained, needed)
