"""One of a player's own mistakes, asked again from what the seat could see."""

from collections.abc import Iterator
from datetime import date
from functools import reduce

from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game import engine
from game.engine import Action, Do, Phase, State, View
from game.hands.models import HandAction
from game.study.drills import notebook
from game.study.drills.question import Question
from game.study.history.findings import Area
from game.study.models import Mistake
from game.study.review import NO_COUNTER
from game.study.table.exercise import Step, Trail
from game.study.table.panels import Button, Guide, Verdict

_COUNTERS = {"no-counter": NO_COUNTER, "do-counter": 2}  # the guide's buttons


class OwnMistake(Question):
    def __init__(self, request: HttpRequest, mistake: Mistake, today: date, area: str) -> None:
        """Ask it. The next question is to be of that `area`, if one is given."""
        super().__init__(request)
        self.mistake, self.today, self.area = mistake, today, area
        self.hand, self.seat = mistake.seat.hand, mistake.seat.seat
        self.key, self.title = f"mistake:{self.hand.slug}:{mistake.pk}", _("Your mistakes")
        self.way_out = reverse("drills")
        rows = HandAction.objects.filter(hand=self.hand).order_by("number")[: mistake.move]
        actions = map(Action.from_dict, rows.values_list("entry", flat=True))
        state = reduce(engine.apply, actions, self.hand.opening_state())
        self.state = state._replace(autoplay=(False,) * len(state.hands))  # or it had no buttons
        self.is_counter = mistake.area == Area.BIDDING and self.state.phase is Phase.PLAYING

    def opening(self, part: int) -> State:
        return self.state

    def view(self, trail: Trail) -> View:
        view = super().view(trail)
        return view._replace(offers=frozenset()) if self.is_counter else view

    def standing(self, trail: Trail, seat: int) -> str:
        is_partner = self.state.landlord not in (None, self.seat, seat) and seat != self.seat
        return pgettext("seat", "Your partner") if is_partner else ""

    def guide(self, trail: Trail) -> Guide:
        assert self.hand.ended_at
        day = date_format(timezone.localdate(self.hand.ended_at), "MONTH_DAY_FORMAT")
        heading = _("Your hand of %(day)s") % {"day": day}
        if self.is_counter:
            buttons = (
                Button(pgettext("call", "No counter"), "no-counter"),
                Button(pgettext("call", "Counter") + " ×2", "do-counter", is_primary=True),
            )
            return Guide(heading, _("Do you counter?"), () if self.is_over(trail) else buttons)
        is_play = self.state.phase is Phase.PLAYING
        return Guide(heading, _("What is best here?") if is_play else _("What do you say?"))

    def move(self, trail: Trail, action: Action) -> Iterator[Step]:
        if not self.is_counter:
            yield from super().move(trail, action)

    def command(self, trail: Trail, do: str) -> Iterator[Step]:
        if self.is_counter and do in _COUNTERS and not self.is_over(trail):
            yield self.after(trail, Action(self.seat, Do.COUNTER, times=_COUNTERS[do]))

    def record(self, before: Trail, after: Trail) -> None:
        is_right = not self.judged(after).decision.grade
        notebook.note_answer(self.mistake, self.today, is_right=is_right)

    def verdict(self, trail: Trail) -> Verdict:
        own = Mistake.objects.filter(pk=self.mistake.pk)
        times_right, due_on = own.values_list("times_right", "due_on").first() or (0, None)
        note, days = "", (due_on - self.today).days if due_on else 0
        if times_right == notebook.LEARNT:
            note = _("Right twice running: you have learnt this one.")
        elif days == 1:
            note = _("It comes back tomorrow.")
        elif days > 1:
            note = _("It comes back in %(count)d days.") % {"count": days}
        in_review = {"seat": self.seat, "move": self._number_in_review()}
        following = reverse("next_mistake", query={"area": self.area} if self.area else None)
        buttons = (
            Button(
                _("See the real hand"),
                href=reverse("coach", args=[self.hand.slug], query=in_review),
            ),
            Button(_("Next question"), href=following, is_primary=True, key="Enter"),
        )
        return self.marking(trail, note, buttons)

    def _number_in_review(self) -> int:
        """Find the move. A counter is asked at the seat's last turn, but may have come later."""
        actions = self.hand.actions() if self.is_counter else []
        counters = (number for number, each in enumerate(actions, 1) if each.do is Do.COUNTER)
        return next(counters, self.mistake.move + 1)
