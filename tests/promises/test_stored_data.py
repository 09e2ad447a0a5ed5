"""A site that a release wrote opens with today's code, and its hands go on."""

import asyncio
import json
import re
from contextlib import contextmanager

import pytest

from tests.promises.conftest import as_if_written_today, in_turn
from tests.support import head_start
from tests.support.client import TableClient, Visitor
from tests.support.site import Site, wait_until

on_both = pytest.mark.parametrize("database", ["sqlite", "postgresql"])
FACTS = (
    "SELECT id, nickname, coins, experience, companion_id FROM accounts_player ORDER BY id",
    "SELECT key, amount FROM accounts_transfer ORDER BY id",
    "SELECT slug, status, seed FROM game_hand ORDER BY id",
    "SELECT id, version, action_count FROM tables_table ORDER BY id",
    "SELECT player_id, table_id FROM tables_claim ORDER BY player_id",
    "SELECT id, score, place FROM tournaments_entry ORDER BY id",
)
CLUB_FACTS = (  # in the sites of releases that had them
    "SELECT player_id, season_id, rating, weight, hands, best FROM ranked_standing ORDER BY id",
    "SELECT hand_id, player_id, points FROM daily_attempt ORDER BY hand_id",
    "SELECT player_id, other_id, kind FROM friends_tie ORDER BY id",
    "SELECT player_id, status, code_id FROM club_membership ORDER BY player_id",
    "SELECT accused_id, kind, note, status FROM reports_report ORDER BY id",
)


def url_of(database, request):
    return request.getfixturevalue("postgres").new_database() if database == "postgresql" else ""


def audit(site):
    outcome = site.ddz("audit")
    assert outcome.returncode == 0, outcome.stdout + outcome.stderr


@contextmanager
def serving(site):
    as_if_written_today(site)
    site.start()
    try:
        yield
    finally:
        site.stop()
    assert not re.search("Traceback|ERROR", site.log), site.log
    audit(site)


async def back_at_the_table(stored, site, name):
    visitor, table_id = stored.visitor(site, name), stored.facts["tables"][name]
    assert visitor.get("/resume/")[0] == f"/tables/{table_id}/"
    client = await TableClient(visitor, table_id).connect()
    await client.receive()
    assert client.cards == stored.facts["cards"][name]
    return client


async def finish_the_hand(stored, site):
    guest = await back_at_the_table(stored, site, "guest")
    assert any(await guest.play_hand())


async def finish_the_other_hands(stored, site):
    """A ranked one, one of the day's deals, and the last of a match whose seats were changed."""
    names = stored.facts["tables"].keys() & {"ranked", "daily", "arranger", "successor"}
    clients = [await back_at_the_table(stored, site, name) for name in names]
    for deltas in await asyncio.gather(*(client.play_hand() for client in clients)):
        assert any(deltas)


async def finish_the_match(stored, site):
    host, friend = [await back_at_the_table(stored, site, name) for name in ("host", "friend")]
    assert "好久不见" in friend.fragments["talk"]
    await asyncio.gather(host.play_hand(), friend.play_hand())
    assert "totals final" in host.fragments["result"]


async def finish_the_tournament(stored, site):
    def next_table():
        found = re.fullmatch(r"/tables/(\w+)/", entrant.visitor.get("/resume/")[0])
        return found and found[1] != entrant.table_id and found[1]

    entrant = await back_at_the_table(stored, site, "entrant")
    await entrant.play_hand()
    table_id = await asyncio.to_thread(wait_until, next_table, "the last round")
    await (await TableClient(entrant.visitor, table_id).connect()).play_hand()


@on_both
def test_a_stored_site_opens_and_plays_on(stored, database, request):
    site = stored.site(DATABASE_URL=url_of(database, request))
    if database == "postgresql":
        site.sql((stored.folder / "postgresql.sql").read_text())
    has_a_club = "member" in stored.facts["cookies"]
    facts = FACTS + CLUB_FACTS * has_a_club
    before = list(map(site.sql, facts))
    assert all(before)
    assert site.ddz("migrate").returncode == 0
    assert list(map(site.sql, facts)) == before
    site.sql("UPDATE ranked_rankedsettings SET season_days = 3650")  # or its season would be over
    assert site.sql("SELECT DISTINCT guided_auto FROM game_room") == [(True,)]
    audit(site)

    async def play_on():
        endings = (finish_the_hand, finish_the_other_hands, finish_the_match, finish_the_tournament)
        await asyncio.gather(*(finish(stored, site) for finish in endings))

    slugs = site.sql("SELECT slug FROM game_hand WHERE status = 'finished' ORDER BY id")
    with serving(site):
        assert stored.visitor(site, "runaway").get("/resume/")[0] == "/locked/"
        asyncio.run(play_on())  # first, since the tables' clocks are running
        regular, elsewhere = stored.visitor(site, "regular"), Visitor(site.url)
        elsewhere.post("/login/", username="老王", password=stored.facts["password"])
        for visitor in (regular, elsewhere):
            assert "老王" in visitor.get("/account/")[1]
        for board in ("level", "coins", "wins", "tournaments"):
            assert "老王" in Visitor(site.url).get(f"/leaderboard/{board}/")[1]
        if has_a_club:
            assert "老友棋牌室" in regular.get("/")[1]
            assert "李姐" in regular.get("/friends/list/")[1]
            assert "李姐" in regular.get("/account/reports/")[1]
            assert "老王" in regular.get("/leaderboard/rating/")[1]
            [(day,)] = site.sql("SELECT min(date) FROM daily_day")
            assert "李姐" in regular.get(f"/daily/{day}/")[1]
        records = list(map(json.loads, (stored.folder / "records.jsonl").read_text().splitlines()))
        for (slug,), record in zip(slugs, records, strict=True):
            assert json.loads(regular.get(f"/hands/{slug}/record.json")[1]) == record
            assert regular.get(f"/hands/{slug}/")[0] == f"/hands/{slug}/"
        finished = "SELECT count(*) FROM tournaments_tournament WHERE status = 'finished'"
        wait_until(lambda: site.sql(finished) == [(2,)], "the tournament to end")


@in_turn("database", ["sqlite", "postgresql"])
def test_a_stored_backup_is_restored_and_plays_on(stored, database, request, tmp_path_factory):
    folder = head_start.give(tmp_path_factory.mktemp("new"), database=False)
    site = Site(folder, DATABASE_URL=url_of(database, request))
    restored = site.ddz("restore", stored.folder / "backup.sqlite3")
    assert (restored.returncode, restored.stderr) == (0, "")
    assert site.sql(FACTS[1]) == stored.site().sql(FACTS[1])
    audit(site)
    with serving(site):
        asyncio.run(finish_the_hand(stored, site))


def test_stored_records_keep_their_verdicts(stored):
    verdicts = stored.site().ddz("referee", stored.folder / "records.jsonl").stdout.splitlines()
    given = (stored.folder / "verdicts.jsonl").read_text().splitlines()
    assert len(given) >= 9
    for today, then in zip(map(json.loads, verdicts), map(json.loads, given), strict=True):
        assert today.items() >= then.items()
