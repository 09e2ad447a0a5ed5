"""Lessons, reviews, mistakes and stars. None names a hand or a card: operators play too."""

from datetime import datetime

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from accounts.admin.base import ReadOnlyAdmin, player_column, player_link
from game.study.coach import words
from game.study.history.findings import Area
from game.study.history.form import AREAS
from game.study.lessons.course import LESSONS
from game.study.models import Learner, Mistake, Review, Star


@admin.register(Learner)
class LearnerAdmin(ReadOnlyAdmin[Learner]):
    list_display = fields = ("who", "finished")
    list_display_links = None
    list_select_related = ["player"]
    search_fields = ["player__nickname"]
    who = player_column("player")

    @admin.display(description=_("finished lessons"))
    def finished(self, learner: Learner) -> str:
        titles = [str(each.title) for slug, each in LESSONS.items() if slug in learner.lessons]
        return " · ".join([f"{len(titles)}/{len(LESSONS)}", *titles])


@admin.register(Review)
class ReviewAdmin(ReadOnlyAdmin[Review]):
    list_display = fields = ("who", "accuracy", "kinds")
    list_display_links = None
    list_select_related = ["seat__player"]
    search_fields = ["seat__player__nickname"]

    @admin.display(description=_("player"))
    def who(self, review: Review) -> str:
        return player_link(review.seat.player) if review.seat.player else ""

    @admin.display(description=_("mistakes"))
    def kinds(self, review: Review) -> str:
        kinds = (words.FAULTS.get(fault, words.Kind(fault)) for fault in review.mistakes)
        return " · ".join(str(kind.name) for kind in kinds)


@admin.register(Mistake)
class MistakeAdmin(ReadOnlyAdmin[Mistake]):
    list_display = fields = ("who", "part", "times_right", "due_on")
    list_display_links = None
    list_select_related = ["player"]
    search_fields = ["player__nickname"]
    who = player_column("player")

    @admin.display(description=_("part of the game"))
    def part(self, mistake: Mistake) -> str:
        return str(AREAS[Area(mistake.area)] if mistake.area in AREAS else mistake.area)


@admin.register(Star)
class StarAdmin(ReadOnlyAdmin[Star]):
    list_display = fields = ("who", "ended")
    list_display_links = None
    list_select_related = ["player", "seat__hand"]
    search_fields = ["player__nickname"]
    who = player_column("player")

    @admin.display(description=_("ended"))
    def ended(self, star: Star) -> datetime | None:
        return star.seat.hand.ended_at
