"""Fills a site with a long past that the audit accepts: copies of a few really played hands."""

import json
from collections import defaultdict
from datetime import timedelta
from itertools import count
from random import Random

from django.core.management.color import no_style
from django.db import connection, transaction
from django.utils import timezone

from accounts.models import Player, Reason, Transfer
from game import engine
from game.hands import careers
from game.hands.models import Career, Hand, HandAction, HandSeat
from tests.bench.large_site import insert, settle_down
from tests.support.hands import store_hand, store_void_hand
from tests.support.players import make_player

REGULAR = 1  # the player with the long history
COINS = 10**9
ORIGINALS = 200
DAYS = 365
PRIVATE_EVERY, VOID_EVERY = 20, 200
HANDS_AT_ONCE = 5000


class Original:
    def __init__(self, number, players):
        store = store_hand if number % VOID_EVERY else store_void_hand
        self.hand = store(players, venue="private" if number % PRIVATE_EVERY == 1 else "room")
        self.hand.seats.update(newcomer_stake=None)  # the copies are played by regulars
        self.seats = list(self.hand.seats.order_by("seat"))
        actions = self.hand.actions()
        self.entries = [json.dumps(action.as_dict()) for action in actions]
        self.counts = self.hand.status == Hand.Status.FINISHED and self.hand.is_for_coins
        end = engine.flow.replay(self.hand.opening_state(), actions)
        self.payments = engine.settle(end).payments if self.counts else ()


def fill(*, players, hands, regulars_hands, with_every_action):
    """Spread evenly over a year. Unless `with_every_action`, only the last 100 have their moves."""
    with transaction.atomic():
        three = [make_player(coins=COINS) for _ in range(3)]
        originals = [Original(number, three) for number in range(ORIGINALS)]
        transaction.set_rollback(True)
    past, rng, others = Past(players), Random(0), range(REGULAR + 1, players + 1)
    for number in range(1, hands + 1):
        ids = rng.sample(others, 3)
        if number * regulars_hands // hands > (number - 1) * regulars_hands // hands:
            ids[rng.randrange(3)] = REGULAR
        ago = timedelta(days=DAYS) * (hands - number) / hands
        has_actions = with_every_action or number > hands - 100
        past.add_hand(number, rng.choice(originals), ids, past.now - ago, has_actions)
        if number % HANDS_AT_ONCE == 0:
            past.write_rows()
    past.write_rows()
    past.write_players()
    settle_down()


class Past:
    def __init__(self, players):
        self.now, self.transfer_ids = timezone.now(), count(1)
        self.coins = dict.fromkeys(range(1, players + 1), COINS)
        self.careers, self.rows = defaultdict(Career), defaultdict(list)
        insert(
            Player(password="!" * 88, coins=COINS),
            ("id", "nickname", "nickname_key"),
            ((pk, f"玩家{pk}", f"玩家{pk}") for pk in self.coins),
        )
        began = _stored(self.now - timedelta(days=DAYS))
        self.rows[Transfer] = [
            (next(self.transfer_ids), None, pk, COINS, None, COINS, "grant", f"g:{pk}", "", began)
            for pk in self.coins
        ]
        self.fixed_columns = {}

    def add_hand(self, number, original, ids, moment, has_actions):
        slug, at = f"{number * 2654435761 % 16**10:010x}", _stored(moment)
        if original not in self.fixed_columns:
            self.fixed_columns[original] = _columns(original.hand, _COPIED)
        labels = json.dumps([f"player:{pk}" for pk in ids])
        self.rows[Hand].append((number, slug, slug, at, at, labels, *self.fixed_columns[original]))
        for seat, pk in zip(original.seats, ids, strict=True):
            result = (getattr(seat, name) for name in _RESULT)
            self.rows[HandSeat].append((3 * number + seat.seat, number, seat.seat, pk, *result))
            if original.counts:
                careers.add_result(self.careers[pk], seat, "classic", moment, is_for_coins=True)
        if has_actions:
            self.rows[HandAction] += ((number, *each) for each in enumerate(original.entries))
        for index, (payer, payee, amount) in enumerate(original.payments):
            source, target = ids[payer], ids[payee]
            self.coins[source] -= amount
            self.coins[target] += amount
            movement = (source, target, amount, self.coins[source], self.coins[target])
            names = (Reason.HAND.value, f"hand:{slug}:{index}", slug)
            self.rows[Transfer].append((next(self.transfer_ids), *movement, *names, at))

    def write_rows(self):
        insert(Hand(), (*_HAND_COLUMNS, *_COPIED), self.rows.pop(Hand, ()))
        insert(HandSeat(), (*_SEAT_COLUMNS, *_RESULT), self.rows.pop(HandSeat, ()))
        insert(HandAction(at_ms=0), ("hand_id", "number", "entry"), self.rows.pop(HandAction, ()))
        insert(Transfer(), _TRANSFER_COLUMNS, self.rows.pop(Transfer, ()))

    def write_players(self):
        for pk, career in self.careers.items():
            career.player_id = pk
        Career.objects.bulk_create(self.careers.values(), batch_size=1000)
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.executemany(
                "UPDATE accounts_player SET coins = %s, has_played = %s WHERE id = %s",
                [(coins, pk in self.careers, pk) for pk, coins in self.coins.items()],
            )
            models = [Player, Hand, HandSeat, Transfer]
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)


_HAND_COLUMNS = ("id", "slug", "table_id", "started_at", "ended_at", "seat_labels")
_COPIED = ("status", "venue", "room_id", "rules", "purses", "deal", "seed", "randomness")
_SEAT_COLUMNS = ("id", "hand_id", "seat", "player_id")
_RESULT = ("is_landlord", "has_won", "delta", "multiplier", "experience")
_TRANSFER_COLUMNS = (
    *("id", "source_id", "target_id", "amount", "source_balance", "target_balance"),
    *("reason", "key", "reference", "created_at"),
)


def _columns(row, names):
    values = (getattr(row, name) for name in names)
    return [json.dumps(each) if isinstance(each, dict | list) else each for each in values]


def _stored(moment):
    return connection.ops.adapt_datetimefield_value(moment)
