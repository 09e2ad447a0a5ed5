"""The site, with one small exercise of two open hands."""

from django.urls import path

from ddz_site import urls
from game.bots.hints import first_hint
from game.engine import Rules, view_of
from game.study.puzzles.playing.ending import THEIRS, Ending, two_hands
from game.study.table.panels import Button, Guide, Verdict
from game.study.table.serving import serve


class SmallEnding(Ending):
    template = "study/table/page.html"
    title, way_out = "An ending", "/"

    def __init__(self, request, key):
        super().__init__(request)
        self.key = key

    def opening(self, part):
        return two_hands(Rules.of("classic"), ("3S", "3H", "5S", "AS"), ("4S", "KS"))

    def answer(self, trail):
        return first_hint(view_of(trail.state, THEIRS))

    def guide(self, trail):
        undo = Button("Undo", "undo", is_enabled=bool(trail.actions))
        return Guide("Ending", "Go out first.", (undo, Button("Solution", "solution")))

    def verdict(self, trail):
        has_won = not trail.state.hands[self.seat]
        return Verdict("Won" if has_won else "Lost", "", (Button("Again", "restart"),), has_won)


urlpatterns = [
    path("ending/<key>/", lambda request, key: serve(SmallEnding(request, key))),
    *urls.urlpatterns,
]
