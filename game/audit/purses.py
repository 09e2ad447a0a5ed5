"""The held purses are those of the running hands."""

from collections.abc import Iterator

from django.db.models import Count

from accounts.models import Player
from game.models import Hand, HandSeat, Venue


def findings() -> Iterator[str]:
    seated = HandSeat.objects.filter(hand__status=Hand.Status.RUNNING, player__isnull=False)
    # A tournament does not wait for a hand that he began before it, so he may be in one of each.
    for kind in (seated.filter(hand__venue=Venue.EVENT), seated.exclude(hand__venue=Venue.EVENT)):
        for row in kind.values("player").annotate(hands=Count("pk")).filter(hands__gt=1):
            yield f"Player {row['player']} is in {row['hands']} running hands."
    at_stake = seated.filter(hand__venue=Venue.ROOM)
    for player in Player.objects.filter(coins_held=True).exclude(pk__in=at_stake.values("player")):
        yield f"Player {player.pk} has a held purse, but is in no running hand for coins."
    rows = at_stake.values_list(
        "hand__slug", "hand__purses", "seat", "player", "player__coins", "player__coins_held"
    )
    for slug, purses, seat, player_id, coins, is_held in rows:
        if not is_held:
            yield f"Player {player_id} is in running hand {slug}, but his purse is not held."
        if not purses or coins < purses[seat]:
            yield f"Player {player_id} does not have the purse that running hand {slug} counts on."
