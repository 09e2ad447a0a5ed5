"""The lessons, in order."""

from django.utils.translation import gettext_lazy as _

from game.study.lessons import basics, house_rules, tactics
from game.study.lessons.script import Lesson

CHAPTERS = (
    (_("The basics"), (basics.COMBINATIONS, basics.BEATING, basics.BIDDING, basics.BOMBS)),
    (_("Playing well"), (tactics.PARTNER, tactics.BLOCKING, tactics.COUNTING)),
    (_("Special here"), (house_rules.CHALLENGE, house_rules.HAPPY, house_rules.WILD)),
)
LESSONS = {lesson.slug: lesson for heading, lessons in CHAPTERS for lesson in lessons}


def after(lesson: Lesson) -> Lesson | None:
    later = list(LESSONS)[list(LESSONS).index(lesson.slug) + 1 :]
    return LESSONS[later[0]] if later else None
