"""Hands that are played and stored as at a table, but with no table."""

import itertools
from random import Random

from django.db import transaction
from django.utils import timezone

from game import engine, slugs
from game.engine import Action, Do, Phase, Rules
from game.engine.automatic import automatic_move
from game.hands import storing
from game.hands.models import Hand, HandAction, HandSeat
from game.rooms.models import Room
from game.tables.venues import VENUES

CLASSIC = Rules.of("classic", rate=10)
_seeds = itertools.count()


def chooser(landlord=0, winner=None, seed=0):
    """Makes `landlord` the landlord. Given a `winner`, the others only lead, and low."""
    rng = Random(seed)

    def choose(state):
        seat = state.waiting[0]
        if state.phase is Phase.BIDDING and seat == landlord:
            return Action(seat, Do.BID, points=3)
        if state.phase is Phase.CALLING and seat == landlord:
            return Action(seat, Do.CALL)
        if state.phase is not Phase.PLAYING:
            return Action(seat, Do.PASS)
        if winner not in (None, seat):
            return Action(seat, Do.PASS) if state.to_beat else automatic_move(state, seat)
        view = engine.view_of(state, seat)
        moves = view.moves(cheapest_wings=True)
        return view.action_for(rng.choice(moves)) if moves else Action(seat, Do.PASS)

    return choose


def store_hand(
    players,
    *,
    rules=CLASSIC,
    venue="room",
    landlord=0,
    winner=None,
    choose=None,
    stop_after=None,
    seed=None,
    randomness=None,
    experience=10,
    now=None,
):
    """Play a hand and settle it. `players` go by seat; None, or a seat left out, is a bot.

    With `landlord=None` all pass. With `stop_after`, the hand is left running after so many
    actions. `choose(state)` gives each action, in place of `landlord` and `winner`.
    """
    now, seed = now or timezone.now(), seed or f"{next(_seeds):064x}"
    choose = choose or chooser(landlord, winner, seed)
    players = [*players, None, None][: len(rules.seats)]
    hand = Hand(
        slug=slugs.new_slug(),
        venue=venue,
        room=Room.objects.first() if venue == "room" else None,
        table_id=slugs.new_slug(),
        started_at=now,
        seed=seed,
        seat_labels=[f"player:{player.pk}" if player else "bot" for player in players],
        randomness=list(randomness or ("" for _ in players)),
    )
    seats = [
        HandSeat(player=player) if player else HandSeat(bot_level="normal", bot_number=seat)
        for seat, player in enumerate(players)
    ]
    with transaction.atomic():
        state, actions = storing.open_hand(hand, rules, seats, is_for_coins=venue == "room"), []
        while not state.is_over and len(actions) != stop_after:
            actions.append(choose(state))
            state = engine.apply(state, actions[-1])
        at_ms = int(now.timestamp() * 1000)
        HandAction.objects.bulk_create(
            HandAction(hand=hand, number=number, entry=action.as_dict(), at_ms=at_ms)
            for number, action in enumerate(actions)
        )
        if state.phase is Phase.FINISHED:
            counts = VENUES[venue].counts_in_careers
            storing.finish_hand(
                hand.slug,
                state,
                experience=experience * counts,
                counts_in_careers=counts,
                venue_scope=VENUES[venue].scope,
                now=now,
            )
        elif state.phase is Phase.REDEAL:
            storing.drop_hand(hand.slug, Hand.Status.REDEAL, now)
    for player in filter(None, players):
        player.refresh_from_db()
    hand.refresh_from_db()
    return hand


def store_void_hand(players, *, stop_after=8, **options):
    hand = store_hand(players, stop_after=stop_after, **options)
    with transaction.atomic():
        storing.drop_hand(hand.slug, Hand.Status.VOID, timezone.now())
    hand.refresh_from_db()
    return hand


def store_win(player, *, as_landlord=True, **options):
    return store_hand([player], landlord=0 if as_landlord else 1, winner=0, **options)


def store_loss(player, *, as_landlord=False, **options):
    return store_hand([player], landlord=0 if as_landlord else 1, winner=1, **options)
