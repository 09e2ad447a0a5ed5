"""Plays on an installed copy of the site: python -m tests.installed DDZ_PROGRAM FOLDER"""

import asyncio
import re
import sys
import urllib.request
from pathlib import Path

from tests.support.client import TableClient, Visitor
from tests.support.site import Site
from tests.support.sockets import is_open


def check_pages(site):
    page = Visitor(site.url).get("/")[1]
    assert "快速开始" in page, "the lobby is not in Chinese"
    page += Visitor(site.url).get("/admin/login/")[1]
    files = set(re.findall(r'"(/static/[^"#]+)', page))
    assert {Path(file).suffix for file in files} >= {".css", ".js", ".svg"}, files
    for file in files:
        urllib.request.urlopen(site.url + file).close()


async def play_against_masters(site):
    visitor = Visitor(site.url)
    client = await TableClient(visitor, table_id := visitor.sit()).connect()
    assert any(await client.play_hand())
    assert await is_open(client)  # a ping is answered deep inside autobahn's protocol
    assert visitor.get(f"/tables/{table_id}/")[0] == f"/tables/{table_id}/"
    await client.close()


def main(program, folder):
    site = Site(folder, program=[program], cwd=folder, PYTHONPATH="").start()
    try:
        site.hurry()
        site.sql("UPDATE game_room SET bot_level = 'master'")
        check_pages(site)
        asyncio.run(play_against_masters(site))
    finally:
        site.stop()
    # A bot that fails, as master would without its weights, is played for and logged.
    assert not re.search("ERROR|WARNING|Warning|Traceback", site.log), site.log
    audit = site.ddz("audit")
    assert audit.returncode == 0, audit.stdout + audit.stderr
    print("The installed site served its pages, and two master bots played a hand on it.")


if __name__ == "__main__":
    main(*sys.argv[1:])
