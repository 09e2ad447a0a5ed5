"""The three ways in which a hand ends: played out, passed out, or void."""

import logging

from django.db import transaction
from msgspec.structs import replace

from accounts.progress.badges import badge_of
from game import engine
from game.hands import storing
from game.hands.models import Hand
from game.tables.play import shuffling
from game.tables.seating import seats
from game.tables.state.changing import Draft
from game.tables.state.snapshot import Closure, LiveHand, Outcome, Stage
from game.tables.venues import venue_of

logger = logging.getLogger(__name__)


def finish(draft: Draft, hand: LiveHand) -> None:
    table, venue, deltas = draft.table, venue_of(draft.table), engine.settle(hand.state).deltas
    results = storing.finish_hand(
        hand.slug,
        hand.state,
        experience=table.setup.experience,
        counts_in_careers=venue.counts_in_careers,
        venue_scope=venue.scope,
        now=draft.now,
    )
    outcomes = []
    for seat, before in table.occupants():
        after, gained, total = replace(before, tally=before.tally + deltas[seat]), 0, None
        if seat in results:
            player, result = results[seat]
            tally = player.coins if venue.is_for_coins else after.tally
            after = replace(after, badge=badge_of(player), tally=tally)
            gained, total = result.experience, player.experience if table.setup.experience else None
        draft.put(seat, after)
        outcomes.append(Outcome(after, gained, before.badge.level, total))
    draft.enter(
        Stage.WAITING,
        outcomes=tuple(outcomes),
        hands_played=table.hands_played + 1,
        redeals=0,
        unanswered_redeals=0,
    )
    venue.after_hand(draft)
    transaction.on_commit(lambda: logger.info("table %s hand %s finished", table.id, hand.slug))


def redeal(draft: Draft, hand: LiveHand) -> None:
    table, venue = draft.table, venue_of(draft.table)
    storing.drop_hand(hand.slug, Hand.Status.REDEAL, draft.now)
    is_answered = any(
        table.occupant(event.seat).is_human and not event.is_automatic
        for event in hand.state.events(engine.Do.PASS)
    )
    unanswered = 0 if is_answered else table.unanswered_redeals + 1
    draft.update(redeals=table.redeals + 1, unanswered_redeals=unanswered)
    if unanswered == venue.most_unanswered_redeals:
        draft.update(hand=None, outcomes=())
        venue.after_unanswered_redeals(draft)
        return
    shuffling.begin(draft)
    venue.after_redeal(draft)


def void(draft: Draft) -> None:
    """Close a stuck table, with no coins moved."""
    if hand := draft.table.running_hand:
        storing.drop_hand(hand.slug, Hand.Status.VOID, draft.now)
        logger.warning("table %s hand %s voided", draft.table.id, hand.slug)
    if draft.table.stage is not Stage.CLOSED:
        draft.update(hand=None, outcomes=())
        seats.close(draft, Closure.VOID)
