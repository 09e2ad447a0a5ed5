"""Has a release write a small site, for test_stored_data.py. Run it in a checkout of the release:

    PYTHONPATH=. uv run python THIS_FILE RELEASE.tar.xz

It uses that checkout's server and test clients, and nothing of today's code. The clients' calls
are those of 5555a9d.
"""

import asyncio
import io
import json
import re
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from tests.support.client import TableClient, Visitor
from tests.support.programs import require_program
from tests.support.servers import Postgres
from tests.support.site import Site, wait_until

PASSWORD = "a long pass phrase"
HURRIED = "bot_pause_ms = 0, play_s = 300, auction_s = 300, other_s = 300"
# The pace of ranked play and the day's deals is not an operator's to set.
HURRIED_DDZ = """
import dataclasses, django
django.setup()
from ddz_site import cli
from game.tables.venues import daily, ranked
daily.PACE = daily.Pace(300_000, 300_000, bot_pause_ms=0)
ranked.SETUP = dataclasses.replace(ranked.SETUP, pace=daily.PACE)
ranked.matching.BOTS_AFTER_MS = 2500
cli.main()
"""
OPEN_THE_CLUB = """
from accounts.club.models import EntryCode, SiteSettings
from accounts.models import Player
from game.ranked.models import RankedSettings
SiteSettings(pk=1, name_zh="老友棋牌室", notice_zh="周六晚上比赛", door="code").save()
EntryCode.objects.create(code="LAOYOU88", label="邻居")
RankedSettings(pk=1, allows_one_address=True).save()
"""
DO_THE_CHORES = """
from django.utils import timezone
from accounts.club import members
from accounts.club.models import SiteSettings
from accounts.models import Player
from game.reports import handling, models
operator, now = Player.objects.get(is_superuser=True), timezone.now()
members.admit_the_registered(operator, now)
handling.close(models.Report.objects.latest("pk"), models.Report.Status.DISMISSED, operator, now)
SiteSettings.objects.update(door="anyone")
"""


async def play_and_leave(visitor, table_id):
    client = await TableClient(visitor, table_id).connect()
    await client.play_hand()
    visitor.post(f"/tables/{table_id}/leave/")


async def play_a_little(*clients):
    """Until one of them is asked to play, a few turns into the hand."""

    async def play(client):
        while not ("play" in client.buttons and int(client.state["actions"]) > 7):
            asked = client.state.get("question"), client.state.get("stage")
            if command := await client.next_command():
                await client.send(**command)
            await client.receive()
            while client.buttons and (client.state["question"], "playing") == asked:
                await client.receive()

    tasks = [asyncio.create_task(play(client)) for client in clients]
    done, waiting = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    done.pop().result()
    for task in waiting:
        task.cancel()


def register(site, nickname):
    visitor = Visitor(site.url)
    visitor.post("/register/", nickname=nickname, password=PASSWORD, password_again=PASSWORD)
    visitor.recovery_code = visitor.cookies.get("recovery_code")
    [(visitor.pk,)] = site.sql(f"SELECT id FROM accounts_player WHERE nickname = '{nickname}'")
    return visitor


def sit(visitor, path):
    landed, page = visitor.post(path)
    assert landed.startswith("/tables/"), page
    return landed.split("/")[2]


async def regular(site):
    visitor = register(site, "老王")
    visitor.post("/tasks/sign-in/")
    visitor.post("/pets/1/adopt/")
    for room in ("novice", "happy", "wild", "four-wilds"):
        await play_and_leave(visitor, visitor.sit(room))
    sign_up(site, visitor)
    table_id = None
    for _ in range(3):
        table_id = next_table(visitor, table_id)
        await (await TableClient(visitor, table_id).connect()).play_hand()
    return visitor


def sign_up(site, visitor):
    open_one = "SELECT slug FROM tournaments_tournament WHERE status = 'open' AND event_id = 1"
    [(slug,)] = wait_until(lambda: site.sql(open_one), "sign-ups to open")
    visitor.post(f"/tournaments/{slug}/sign-up/")


def next_table(visitor, last):
    def find():
        found = re.fullmatch(r"/tables/(\w+)/", visitor.get("/resume/")[0])
        return found and found[1] != last and found[1]

    return wait_until(find, "the next round")


async def entrant(site):
    """In the second deal of three, having escaped from it once."""
    visitor = Visitor(site.url)
    sign_up(site, visitor)
    first = next_table(visitor, None)
    await (await TableClient(visitor, first).connect()).play_hand()
    client = await TableClient(visitor, next_table(visitor, first)).connect()
    await client.until(lambda: client.buttons)
    visitor.post(f"/tables/{client.table_id}/leave/")
    client = await TableClient(visitor, client.table_id).connect()
    await client.until(lambda: "take-over" in client.fragments.get("extras", ""))
    await client.send(**client.commands("extras")[-1])
    await client.until(lambda: client.buttons)
    return client


async def first_hand_of_a_match(site, hands):
    host, friend = Visitor(site.url), Visitor(site.url)
    terms = {"mode": "classic", "wild": "none", "hands": hands, "rate": 1, "reveal": "on"}
    limits = dict.fromkeys(["farmer_cap", "landlord_cap", "play_s", "auction_s", "other_s"], 300)
    table_id = host.post("/friends/", **terms, **limits)[0].split("/")[2]
    friend.post(f"/tables/{table_id}/join/")
    clients = [await TableClient(each, table_id).connect() for each in (host, friend)]
    await clients[0].send("say", text="好久不见")
    await clients[0].send("addbot", seat=2, level="easy")
    await asyncio.gather(*(client.play_hand() for client in clients))
    return clients


async def get_ready(clients, after):
    for client in clients:
        await client.send("ready", after=after)
        await client.until(lambda client=client: not client.deltas)


async def friends(site):
    """A host, a friend and a bot, in the second hand of two."""
    clients = await first_hand_of_a_match(site, hands=2)
    await get_ready(clients, after=1)
    await play_a_little(*clients)
    return clients


async def changed_seats(site, hands):
    """Two hands, between which the host hands the friend's seat over and changes the bot."""
    host, friend = await first_hand_of_a_match(site, hands)
    await friend.close()
    successor = Visitor(site.url)
    successor.post(f"/tables/{host.table_id}/join/", ask="")
    clients = [host, await TableClient(successor, host.table_id).connect()]
    await host.send("arrange")
    await host.until(lambda: "handover" in host.fragments.get("gathering", ""))
    await host.send(**next(each for each in host.commands("gathering") if "to" in each))
    await host.send("remove", seat=2, label="bot")
    await host.send("addbot", seat=2, level="normal")
    await host.until(lambda: not host.deltas)
    await host.send("ready", after=1)
    await clients[1].until(lambda: clients[1].data("go"))
    clients[1] = await TableClient(successor, host.table_id).connect()
    await clients[1].send("ready", after=1)
    await clients[1].until(lambda: clients[1].cards and not clients[1].deltas)
    await asyncio.gather(*(client.play_hand() for client in clients))
    return clients


async def play_ranked(*visitors):
    async def play(visitor, table_id):
        client = await TableClient(visitor, table_id).connect()
        await client.until(lambda: client.cards or client.data("go"))
        await play_and_leave(visitor, next_table(visitor, None))  # company may have moved it

    await asyncio.gather(*[play(each, sit(each, "/ranked/play/")) for each in visitors])


def daily_deal(site, number):
    [(today,)] = site.sql("SELECT min(date) FROM daily_day")
    return f"/daily/{today}/{number}/play/"


def report(site, reporter, accused, kind):
    [(slug,)] = site.sql(
        "SELECT max(slug) FROM game_hand JOIN game_handseat ON hand_id = game_hand.id"
        f" WHERE player_id = {accused.pk} AND hand_id IN"
        f" (SELECT hand_id FROM game_handseat WHERE player_id = {reporter.pk})"
    )
    evidence = re.search(r'name="evidence" value="(.*?)"', reporter.get(f"/report/?hand={slug}")[1])
    fields = {"evidence": evidence[1], "accused": accused.pk, "kind": kind, "note": "请看看"}
    assert reporter.post("/report/", **fields)[0] == "/account/reports/"


async def club(site, regular):
    """Ratings, daily results, friends, reports and members. It ends open to anyone again."""
    neighbour, leaver, member = register(site, "李姐"), register(site, "路人甲"), Visitor(site.url)
    site.environment["DJANGO_SUPERUSER_PASSWORD"] = PASSWORD
    site.ddz("createsuperuser", "--noinput", "--nickname", "站长").check_returncode()
    site.ddz("shell", "-c", OPEN_THE_CLUB).check_returncode()
    for visitor in (regular, neighbour, leaver, member):
        visitor.post("/entrance/", code="LAOYOU88")
    for party in [(regular, neighbour, member)] * 2 + [(regular, leaver)] + [(regular,)] * 19:
        await play_ranked(*party)
    regular.post("/daily/prepare/")
    for visitor, deals in ((regular, 6), (neighbour, 2), (leaver, 1), (member, 1)):
        for number in range(1, deals + 1):
            await play_and_leave(visitor, sit(visitor, daily_deal(site, number)))
    regular.post(f"/players/{neighbour.pk}/tie/", do="ask")
    neighbour.post(f"/players/{regular.pk}/tie/", do="accept")
    member.post(f"/players/{regular.pk}/tie/", do="ask")
    report(site, regular, neighbour, "collusion")
    report(site, neighbour, regular, "name")
    confirmed = {"current_password": PASSWORD, "understood": "on"}
    assert leaver.post("/account/delete/", **confirmed)[0] == "/entrance/"
    site.ddz("shell", "-c", DO_THE_CHORES).check_returncode()
    return {"neighbour": neighbour, "member": member}


async def part_way(visitor, path):
    client = await TableClient(visitor, sit(visitor, path)).connect()
    await play_a_little(client)
    return client


async def runaway(site):
    """Locked, for leaving one hand four times."""
    visitor = Visitor(site.url)
    table_id = visitor.sit("wild")
    for _ in range(4):
        client = await TableClient(visitor, table_id).connect()
        await client.until(lambda client=client: client.buttons)
        visitor.post(f"/tables/{table_id}/leave/")
    assert visitor.get("/resume/")[0] == "/locked/"
    return visitor


async def play(site):
    """Returns what the site's visitors have, and the site's files while their hands run."""
    site.sql(f"UPDATE game_room SET {HURRIED}, bot_wait_s = 0, least_level = 1, deal_card_ms = 50")
    for old, new in {
        '"bot_wait_s":5': '"bot_wait_s":0',
        '"break_s":6': '"break_s":0',
        '"bot_pause_ms":1000': '"bot_pause_ms":100',
        '"play_ms":20000,"auction_ms":15000': '"play_ms":300000,"auction_ms":300000',
    }.items():
        terms = f"replace(stored_terms, '{old}', '{new}')"
        site.sql(f"UPDATE tournaments_tournament SET stored_terms = {terms} WHERE event_id = 1")
    event = f"{HURRIED.replace('= 0', '= 100')}, bot_wait_s = 0, break_s = 0"
    site.sql(f"UPDATE tournaments_event SET {event} WHERE id = 1")

    visitors = {"regular": await regular(site)}
    visitors |= await club(site, visitors["regular"])
    for client in await changed_seats(site, hands=2):
        client.visitor.post(f"/tables/{client.table_id}/leave/")
    visitors["runaway"] = await runaway(site)
    guest = Visitor(site.url)
    clients = {"guest": await TableClient(guest, guest.sit()).connect()}
    await play_a_little(clients["guest"])
    clients["host"], clients["friend"] = await friends(site)
    clients["arranger"], clients["successor"] = changed = await changed_seats(site, hands=3)
    await get_ready(changed, after=2)
    await play_a_little(*changed)
    clients["ranked"] = await part_way(register(site, "小张"), "/ranked/play/")
    clients["daily"] = await part_way(register(site, "赵叔"), daily_deal(site, 1))
    clients["entrant"] = await entrant(site)
    visitors |= {name: client.visitor for name, client in clients.items()}
    slugs = site.sql("SELECT slug FROM game_hand WHERE status = 'finished' ORDER BY id")
    regular_gets = visitors["regular"].get  # who has played all of the day's deals
    records = "".join(regular_gets(f"/hands/{slug}/record.json")[1] for (slug,) in slugs)
    folder = site.log_path.parent
    (folder / "records.jsonl").write_text(records)
    (folder / "verdicts.jsonl").write_text(site.ddz("referee", folder / "records.jsonl").stdout)
    site.ddz("backup", folder / "backup.sqlite3").check_returncode()
    site.stop()
    return {
        "password": PASSWORD,
        "recovery_code": visitors["regular"].recovery_code,
        "cookies": {name: visitor.cookies for name, visitor in visitors.items()},
        "tables": {name: client.table_id for name, client in clients.items()},
        "cards": {name: client.cards for name, client in clients.items()},
    }


def on_postgresql(folder):
    """The same site after the release has moved it there, as SQL."""
    with Postgres() as server, tempfile.TemporaryDirectory() as other:
        url = server.new_database()
        Site(other, DATABASE_URL=url).ddz("restore", folder / "backup.sqlite3").check_returncode()
        dump = [require_program("pg_dump"), "--inserts", "--no-owner", url]
        return re.sub(rb"(?m)^(--|\\).*\n", b"", subprocess.check_output(dump))


def main(target):
    with tempfile.TemporaryDirectory() as name:
        site, folder = Site(name, program=(sys.executable, "-c", HURRIED_DDZ)).start(), Path(name)
        try:
            visitors = asyncio.run(play(site))
        finally:
            site.kill()
        site.ddz("audit").check_returncode()
        site.sql("PRAGMA wal_checkpoint(TRUNCATE)")
        kept = ("ddz.sqlite3", "secret_key", "backup.sqlite3", "records.jsonl", "verdicts.jsonl")
        files = {name: (folder / name).read_bytes() for name in kept}
        files["postgresql.sql"] = on_postgresql(folder)
        files["visitors.json"] = json.dumps(visitors, indent=1).encode()
    with tarfile.open(target, "w:xz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))


if __name__ == "__main__":
    main(*sys.argv[1:])
