"""The lessons, in order."""

from django.utils.translation import gettext_lazy as _

from game.study.lessons import basics, house_rules, tactics

CHAPTERS = (
    (_("The basics"), (basics.COMBINATIONS, basics.BEATING, basics.BIDDING, basics.BOMBS)),
    (_("Playing well"), (tactics.PARTNER, tactics.BLOCKING, tactics.COUNTING)),
    (
        _("Special here"),
        (house_rules.CHALLENGE, house_rules.HAPPY, house_rules.WILD, house_rules.TWO),
    ),
)
LESSONS = {lesson.slug: lesson for heading, lessons in CHAPTERS for lesson in lessons}


NEXT = dict(zip(LESSONS, list(LESSONS.values())[1:], strict=False))  # by the slug before it
