"""A new kind of table is one class and its templates, as docs/architecture.md says."""

import pytest
from django.template import Engine

from game import engine, slugs
from game.hands import venues
from game.hands.models import Career, Hand
from game.rooms.models import Room
from game.rooms.venue import setup_of
from game.tables.fragment import Fragment
from game.tables.screen.viewer import Screen
from game.tables.seating import claims, seats
from game.tables.state.command import Command
from game.tables.state.snapshot import Occupant, Table
from game.tables.venues.casual import CasualVenue
from tests.accounts.support import client_of
from tests.game.tables.world import Seated
from tests.support.players import make_player

TEMPLATES = {
    "page": '{% extends "tables/page.html" %}{% block venue %}{{ parts.tries }}{% endblock %}',
    "tries": '<p id="tries">Try {{ it.number }}</p>',
    "result": '{% extends "tables/result.html" %}'
    "{% block again %}Go {{ it.details }}{% endblock %}",
}


class Tries(Fragment, frozen=True):
    folder, template = "drill/table", "tries"
    number: int


class Count(Command, frozen=True):
    tries: int

    def __call__(self, draft, seat):
        draft.update(hands_played=self.tries)


class Drill(CasualVenue):
    slug, label, folder = "drill", "A drill", "drill"
    counts_in_careers = is_public = takes_randomness = False
    commands = (Count,)

    def seed(self, table):
        return "the same every time"

    def details(self, table):
        return "from the top"

    def fragments(self, scene):
        return {"tries": Tries(scene.table.hands_played + 1)}


@pytest.fixture
def drill(monkeypatch, tmp_path):
    (tmp_path / "drill/table").mkdir(parents=True)
    for name, text in TEMPLATES.items():
        (tmp_path / f"drill/table/{name}.html").write_text(text)
    monkeypatch.setattr(Engine.get_default(), "dirs", [*Engine.get_default().dirs, tmp_path])
    monkeypatch.setitem(venues.VENUES, Drill.slug, Drill())


def test_a_new_venue_is_played_shown_kept_and_audited(drill, world, pages):
    player, setup = make_player(), setup_of(Room.objects.first())
    bots = (Occupant.bot("easy", 1), Occupant.bot("easy", 2))
    occupants = (seats.newcomer(player, world.now_ms, tally=0), *bots)
    table = Table(
        id=slugs.new_slug(), venue="drill", setup=setup, since_ms=world.now_ms, seats=occupants
    )
    world.tables.create(table)
    claims.take_seat(player.pk, table.id)
    (me := Seated(world, player, table.id)).connect()
    assert "Try 1" in client_of(player).get(f"/tables/{table.id}/").text

    while not me.table.outcomes:
        world.wait_for(lambda: me.table.running_hand)
        assert table.id not in client_of(player).get("/watch/").text
        world.play([me])

    frame = Screen(player.pk, me.table, "en").update(me.table, world.now_ms)
    assert ("Try 2" in frame, "Go from the top" in frame) == (True, True)
    hand = Hand.objects.get(status="finished")
    assert me.state.deal == engine.shuffle(setup.rules, "the same every time")
    assert "A drill" in client_of(player).get(f"/hands/{hand.slug}/").text
    assert hand.slug not in client_of(make_player()).get(f"/players/{player.pk}/").text
    assert (player.transfers_in.count(), player.transfers_out.count()) == (1, 0)
    assert not Career.objects.exists()
    assert me.send("count", tries=7).hands_played == 7
