"""Has a release write a small site, for test_stored_data.py. Run it in a checkout of the release:

    PYTHONPATH=. uv run python THIS_FILE RELEASE.tar.xz

It uses that checkout's server and test clients, and nothing of today's code. The clients' calls
are those of 619a3c9.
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


async def regular(site):
    visitor = Visitor(site.url)
    visitor.post("/register/", nickname="老王", password=PASSWORD, password_again=PASSWORD)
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
    await client.until(lambda: client.values("extras", "on") == ["false"])
    await client.send("autoplay", switch=client.values("extras", "switch")[0], on=False)
    await client.until(lambda: client.buttons)
    return client


async def friends(site):
    """A host, a friend and a bot, in the second hand of two."""
    host, friend = Visitor(site.url), Visitor(site.url)
    terms = {"mode": "classic", "wild": "none", "hands": 2, "rate": 1, "reveal": "on"}
    limits = dict.fromkeys(["farmer_cap", "landlord_cap", "play_s", "auction_s", "other_s"], 300)
    table_id = host.post("/friends/", **terms, **limits)[0].split("/")[2]
    friend.post(f"/tables/{table_id}/join/")
    clients = [await TableClient(each, table_id).connect() for each in (host, friend)]
    await clients[0].send("say", text="好久不见")
    await clients[0].send("addbot", seat=2, level="easy")
    await asyncio.gather(*(client.play_hand() for client in clients))
    for client in clients:
        await client.send("ready", after=1)
        await client.until(lambda client=client: not client.deltas)
    await play_a_little(*clients)
    return clients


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

    visitors = {"regular": await regular(site), "runaway": await runaway(site)}
    guest = Visitor(site.url)
    clients = {"guest": await TableClient(guest, guest.sit()).connect()}
    await play_a_little(clients["guest"])
    clients["host"], clients["friend"] = await friends(site)
    clients["entrant"] = await entrant(site)
    visitors |= {name: client.visitor for name, client in clients.items()}
    slugs = site.sql("SELECT slug FROM game_hand WHERE status = 'finished' ORDER BY id")
    records = "".join(guest.get(f"/hands/{slug}/record.json")[1] for (slug,) in slugs)
    folder = site.log_path.parent
    (folder / "records.jsonl").write_text(records)
    (folder / "verdicts.jsonl").write_text(site.ddz("referee", folder / "records.jsonl").stdout)
    site.ddz("backup", folder / "backup.sqlite3").check_returncode()
    site.stop()
    return {
        "password": PASSWORD,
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
        site, folder = Site(name).start(), Path(name)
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
