import itertools

from game.ranked import seasons, venue
from game.ranked.models import Standing
from game.realtime.clock import as_datetime
from game.tables.state.snapshot import Stage
from tests.game.tables.world import Seated
from tests.support.players import make_player

_addresses = map(str, itertools.count())


def seek(world, player=None, address=None):
    player = player or make_player()
    seated = Seated(world, player, venue.sit(world.tables, player, address or next(_addresses)))
    seated.connect()
    return seated


def deal(world, *seekers):
    """Their pages follow them, until each is in a hand."""

    def all_play():
        for each in seekers:
            if each.claim.table_id != each.table_id:
                each.follow()
        return all(each.table.stage is Stage.PLAYING for each in seekers)

    world.wait_for(all_play)
    return seekers[0] if len(seekers) == 1 else seekers


def play_alone(world, player=None):
    world.empty_the_lobby()
    seated = deal(world, seek(world, player))
    world.finish(seated.table_id)
    return seated


def rated_player(world, rating, weight=50, best=None, **fields):
    """The audit would miss the hands that such a rating rests on."""
    player, season = make_player(**fields), seasons.season_at(as_datetime(world.now_ms))
    Standing.objects.create(player=player, season=season, rating=rating, weight=weight, best=best)
    return player
