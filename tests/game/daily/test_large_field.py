"""A large field is tallied once for all viewers, and still shows each their own results."""

from collections import Counter
from datetime import timedelta
from fractions import Fraction
from importlib import import_module
from random import Random
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from accounts.models import FOR_GOOD, Player
from game.daily import days, scores, tally
from game.daily.models import Attempt, Day
from game.daily.scorecard import Scorecard
from tests.accounts.support import client_of
from tests.game.daily.support import add_results
from tests.support.players import make_player

pytestmark = pytest.mark.django_db


@pytest.fixture
def field(deals, monkeypatch):
    monkeypatch.setattr(scores, "_kept", {})
    players = Player.objects.bulk_create(
        Player(nickname=f"P{number}", nickname_key=f"p{number}") for number in range(60)
    )
    add_results(deals[:4], players, Random(1))
    add_results(deals[4:], players[:50], Random(2))
    return players


def test_every_place_is_what_the_plain_sum_gives(deals, field):
    Attempt.objects.filter(player__in=field[:4]).update(points=6)
    results = list(Attempt.objects.values_list("deal", "player", "bot_level", "points"))
    shares = {}
    for deal, player_id, level, points in results:
        others = Counter(each[3] for each in results if each[0] == deal)
        share = tally.matchpoints(points, others, is_in_it=True)
        shares.setdefault(player_id or level, []).append(share)
    means = {who: sum(own) / Fraction(len(own)) for who, own in shares.items()}
    whole = [mean for who, mean in means.items() if len(shares[who]) == 6]
    assert len(set(whole)) < len(whole)
    for player in field[::3]:
        places = scores.Scores(deals[0].deal_set, timezone.now(), player.pk).places()
        assert (places.size, len(places.shown) in (30, 31)) == (63, True)
        assert player.pk in [score.who for score in places.shown]
        for place, who, percent, played in places.shown:
            assert (percent, played) == (scores.as_percent(means[who]), len(shares[who]))
            assert place == (1 + sum(mean > means[who] for mean in whole) if played == 6 else None)


def test_own_results_and_bans_show_at_once_and_others_results_soon(deals, field):
    now, deal_set, late = timezone.now(), deals[0].deal_set, make_player()
    first = next(
        score.who
        for score in Scorecard(deal_set, None, now).places.shown
        if isinstance(score.who, int)
    )
    add_results(deals, [late], Random(3))
    assert Scorecard(deal_set, None, now).places.size == 63
    own = Scorecard(deal_set, late.pk, now)
    assert (own.places.size, own.field.points_on(1).total()) == (64, 64)
    assert own.tiles[0].share == scores.share_just_now(own.tiles[0].attempt)
    Player.objects.filter(pk=first).update(banned_until=FOR_GOOD)
    assert first not in [score.who for score in Scorecard(deal_set, None, now).places.shown]
    later = Scorecard(deal_set, late.pk, now + scores.KEPT_FOR)
    assert (later.percent, later.tiles, later.places.size) == (own.percent, own.tiles, 63)
    assert Scorecard(deal_set, None, now + scores.KEPT_FOR).places.size == 63


def test_a_guest_is_alone_with_the_bots_beside_a_large_field(deals, guests_deals, field, client):
    page = client.get("/daily/")
    assert (len(page.context["rows"]), page.context["card"].places.size) == (30, 3)
    assert client.get("/daily/").context["card"].places.size == 3


def test_the_archive_has_the_count_from_the_days_closing(deals, field):
    days.close_past_days(timezone.now() + timedelta(days=1))
    assert Day.objects.get().finishers == 60
    Day.objects.update(finishers=0)  # as if it had closed before they were counted
    migration = import_module("game.daily.migrations.0003_finishers")
    migration.count_finishers(apps, SimpleNamespace(connection=connection))
    page = client_of(field[-1]).get("/daily/archive/").text
    assert ">60<" in page
    assert "4 / 6" in page
