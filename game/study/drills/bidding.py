"""A round of the bidding drill. It stores nothing: its address names the deals, signed.

So nobody can choose the cards, and ask it about a hand that is being played.
"""

from collections.abc import Iterator
from dataclasses import replace

from django.core import signing
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from game.engine import Action, State
from game.study.drills.judging import Auction, state_of
from game.study.drills.question import Question
from game.study.table.exercise import Step, Trail
from game.study.table.panels import Button, Guide, Verdict


def address_of(seed: str, auctions: list[Auction]) -> str:
    return reverse("bidding_round", args=[_signer().sign_object([seed, auctions], compress=True)])


class BiddingRound(Question):
    """Its trail has a mark for each part that was answered rightly."""

    shows_counter = False

    def __init__(self, request: HttpRequest, signed: str) -> None:
        """Raises BadSignature."""
        super().__init__(request)
        self.seed, auctions = _signer().unsign_object(signed)
        self.auctions = [Auction(*each) for each in auctions]
        self.key, self.title = f"bidding:{self.seed}", _("Bidding drill")
        self.way_out = reverse("drills")

    def opening(self, part: int) -> State:
        return state_of(self.seed, self.auctions[part])

    def guide(self, trail: Trail) -> Guide:
        is_first = not self.auctions[trail.part].bids
        text = _("You speak first. What do you bid?") if is_first else _("What do you bid?")
        return Guide(f"{trail.part + 1}/{len(self.auctions)}", text)

    def move(self, trail: Trail, action: Action) -> Iterator[Step]:
        for step in super().move(trail, action):
            assert isinstance(step, Trail)
            yield step if self.judged(step).decision.grade else step.marked(str(trail.part))

    def command(self, trail: Trail, do: str) -> Iterator[Step]:
        if do == "next" and self.is_over(trail) and not self._is_last(trail):
            yield replace(self.start(trail.part + 1), marks=trail.marks)

    def verdict(self, trail: Trail) -> Verdict:
        if not self._is_last(trail):
            go_on = Button(_("Next question"), "next", is_primary=True, key="Enter")
            return self.marking(trail, "", (go_on,))
        buttons = (
            Button(_("Enough for now"), href=self.way_out),
            Button(_("Ten more"), href=reverse("bidding_drill"), is_primary=True, key="Enter"),
        )
        score = {"right": len(trail.marks), "all": len(self.auctions)}
        note = _("This round: %(right)d right out of %(all)d.") % score
        return self.marking(trail, note, buttons)

    def _is_last(self, trail: Trail) -> bool:
        return trail.part == len(self.auctions) - 1


def _signer() -> signing.Signer:
    return signing.Signer(salt="bidding drill", sep="~")
