"""Reads every frame that each seat, and a spectator, is sent, and finds no forbidden card."""

import asyncio
import re

import pytest
from django.utils import translation

from game import engine, wording
from game.engine.cards import DECK, WILD_CARD
from game.engine.flow import replay
from game.hands.models import Hand
from game.rooms.models import Room
from tests.support.client import TableClient, Visitor
from tests.support.rooms import hurry_rooms

CARD_MS = 100
ANY_CODE = re.compile(r"(?:\b|(?<=#c))([2-9TJQKA][SHDC]|BJ|RJ|WW)\b")


class Prying(TableClient):
    """Asks all that a browser can ask, about any card, and reveals when it may."""

    reveals = False

    async def next_command(self):
        if self.buttons:
            await self.ask("history", "history")
        if self.reveals and {"do": "reveal"} in self.commands("extras"):
            self.reveals = False
            await self.send("reveal", hand=self.state["hand"])
        return await super().next_command()


def cards_in(frame):
    with translation.override("zh-hans"):
        # The counter names the jokers and the wild card as ranks, so those go by their codes.
        named = {card for card in DECK[:52] if wording.card_name(card) in frame}
    return named | set(ANY_CODE.findall(frame))


def allowed_cards(hand, actions, seat, marker):
    """Worked out from the stored hand and the rules, without the engine's view."""
    if "actions" not in marker:
        return set()
    opening = hand.opening_state()
    deal, so_far = opening.deal, actions[: int(marker["actions"])]
    state = replay(opening, so_far)
    if state.phase is engine.Phase.FINISHED:
        return {*DECK, WILD_CARD}
    open_seats = {seat, *(each.seat for each in so_far if each.do is engine.Do.REVEAL)} - {None}
    dealt = 18
    if hand.rules["mode"] == "happy":
        dealt = (int(marker["now"]) - round(hand.started_at.timestamp() * 1000)) // CARD_MS + 1
    allowed = {card for each in open_seats for card in deal.hands[each][:dealt]}
    if state.landlord is not None and dealt > 17:
        allowed |= set(deal.bottom)
    return allowed | {card for action in so_far for card in action.cards} | {deal.face_up}


async def play_and_watch(site, visitors, table_id, reveals):
    players = [await Prying(visitor, table_id).connect() for visitor in visitors]
    for player in players:
        player.reveals = reveals
    spectator = await TableClient(Visitor(site.url), table_id).connect()
    await asyncio.gather(
        spectator.until(lambda: spectator.deltas), *(player.play_hand() for player in players)
    )
    await asyncio.gather(*(client.close() for client in (*players, spectator)))
    return dict(zip((*range(len(players)), None), (*players, spectator), strict=True))


@pytest.mark.parametrize("reveals", [False, True])
def test_no_frame_holds_a_card_that_its_viewer_may_not_see(site, reveals):
    hurry_rooms(bot_wait_s=60, deal_card_ms=CARD_MS)
    for room in ("wild", "four-wilds") if reveals else ("wild", "four-wilds", "two"):
        rules = Room.objects.get(slug=room).rules
        visitors = [Visitor(site.url) for _ in rules.seats]
        (table_id,) = {visitor.sit(room) for visitor in visitors}
        viewers = asyncio.run(play_and_watch(site, visitors, table_id, reveals))
        hand = Hand.objects.get(table_id=table_id)
        actions = hand.actions()
        assert any(action.do is engine.Do.REVEAL for action in actions) == reveals
        for seat, client in viewers.items():
            marker, seen = {}, set()
            for frame in client.frames:
                if found := re.search(r'<i id="state"([^>]*)>', frame):
                    marker = dict(re.findall(r'data-(\w+)="([^"]*)"', found[1]))
                assert cards_in(frame) <= allowed_cards(hand, actions, seat, marker), (seat, frame)
                assert hand.seed not in frame
                seen |= cards_in(frame)
            assert seen >= set(rules.deck) & set(DECK), "by the result, so the search works"
