"""Checks that the held purses are those of the running hands."""

from collections.abc import Iterator

from django.db.models import Count

from accounts.models import Player
from game.hands import venues
from game.hands.models import Hand, HandSeat


def findings() -> Iterator[str]:
    seated = HandSeat.objects.filter(hand__status=Hand.Status.RUNNING, player__isnull=False)
    # A tournament does not wait for a hand that began before it, so a player may be in one of each.
    for seats_busy_players in (True, False):
        kind = seated.filter(hand__venue__in=venues.where(seats_busy_players=seats_busy_players))
        for row in kind.values("player").annotate(hands=Count("pk")).filter(hands__gt=1):
            yield f"Player {row['player']} is in {row['hands']} running hands."
    at_stake = seated.filter(hand__venue__in=venues.where(is_for_coins=True))
    for player in Player.objects.filter(coins_held=True).exclude(pk__in=at_stake.values("player")):
        yield f"Player {player.pk} has a held purse, but is in no running hand for coins."
    rows = at_stake.values_list(
        "hand__slug", "hand__purses", "seat", "player", "player__coins", "player__coins_held"
    )
    for slug, purses, seat, player_id, coins, is_held in rows:
        if not is_held:
            yield f"Player {player_id} is in running hand {slug}, but the purse is not held."
        if not purses or coins < purses[seat]:
            yield f"Player {player_id} does not have the purse that running hand {slug} counts on."
