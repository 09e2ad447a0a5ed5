"""A PostgreSQL server that stalls, that vanishes, or that is behind PgBouncer."""

import asyncio
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg
import pytest
from django.test import Client

from ddz_site.config.databases import PAGES_AT_ONCE
from ddz_site.serving.page_queue import IN_A_LANE_AT_ONCE
from tests.chaos.cluster import Node
from tests.chaos.relay import Relay
from tests.support.client import Visitor
from tests.support.players import make_player
from tests.support.servers import PgBouncer
from tests.support.site import wait_until
from tests.support.sockets import seated

DAPHNE_CANCELS_AFTER_S = 10
IDLE_LIMIT = "current_setting('idle_in_transaction_session_timeout')"


@pytest.fixture
def database(postgres, postgres_template):
    return postgres.new_database(copy_of=postgres_template)


def sessions(database, condition):
    with psycopg.connect(database) as link:
        query = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND "
        return {pid for (pid,) in link.execute(query + condition)}


def held_up(database, count):
    """Waits until so many sessions wait for a lock, and returns them."""
    waiting = "wait_event_type = 'Lock'"
    wait_until(lambda: len(sessions(database, waiting)) >= count, f"{count} to be held up")
    return sessions(database, waiting)


def test_pages_that_are_given_up_in_a_stall_give_their_connections_back(database, cluster_on):
    (node,) = cluster_on(database).nodes
    with psycopg.connect(database) as staller:
        staller.execute("LOCK TABLE game_room, accounts_task, accounts_pet, ranked_rankedsettings")
        with ExitStack() as browsers:
            for path in ("/", "/tasks/", "/pets/", "/ranked/") * IN_A_LANE_AT_ONCE:
                browser = browsers.enter_context(socket.create_connection(("127.0.0.1", node.port)))
                browser.sendall(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
            abandoned = held_up(database, PAGES_AT_ONCE * 3 // 4)  # the rest are for players
        time.sleep(DAPHNE_CANCELS_AFTER_S + 2.5)

    def all_are_lent_again():
        since = node.sql("SELECT now()")[0][0]
        assert {node.request("/healthz").status for _ in range(20)} == {200}
        return abandoned <= sessions(database, f"query_start > '{since}' AND query ~ '_process'")

    wait_until(all_are_lent_again, "the pool to lend those connections again", 20)
    assert "WARNING" not in node.log, node.log


@pytest.mark.skipif(sys.platform != "linux", reason="dropping packets needs Linux")
def test_a_database_that_vanishes_is_given_up_and_found_again(postgres, database, cluster_on):
    with ThreadPoolExecutor() as threads, Relay(postgres.port) as relay:
        (node,) = cluster_on(database.replace(f":{postgres.port}/", f":{relay.port}/")).nodes
        with psycopg.connect(database) as staller:
            staller.execute("LOCK TABLE tables_claim IN EXCLUSIVE MODE")
            # Caught with the room locked, while it waits for an answer that will never come.
            caught = threads.submit(Visitor(node.url).sit)
            held_up(database, 1)
            relay.lose_every_connection()
        with pytest.raises(OSError, match="HTTP Error 5"):
            caught.result()
        node.wait_until_up()
        assert Visitor(node.url).sit()


def test_behind_pgbouncer_processes_start_together_and_play(postgres, cluster_on):
    with PgBouncer(postgres) as bouncer:
        database = bouncer.url_for(postgres.new_database())
        cluster = cluster_on(database, size=2)
        node = cluster.nodes[0]
        node.hurry()
        node.sql(f"ALTER TABLE game_handaction ADD CHECK ({IDLE_LIMIT} = '10s')")

        async def play():
            return await (await seated(node.url)).play_hand()

        assert any(asyncio.run(play()))
        cluster.audit()

        operator, browser = Client(), Visitor(node.url)
        operator.force_login(make_player("Boss", is_superuser=True, is_staff=True))
        browser.set_cookie("sessionid", operator.cookies["sessionid"].value)
        assert "Boss" in browser.get("/admin/accounts/player/export/")[1]

        # Nothing is left in the sessions, which other clients get next.
        assert {node.sql(f"SELECT {IDLE_LIMIT}")[0] for _ in range(20)} == {("0",)}
        assert node.sql("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'") == [(0,)]
        assert "Traceback" not in node.log, node.log


def test_pgbouncer_in_statement_mode_is_refused_in_one_line(postgres, database):
    with PgBouncer(postgres, "statement") as bouncer:
        outcome = Node(bouncer.url_for(database)).ddz("serve", "--port", "0")
    assert (outcome.returncode, outcome.stderr.count("\n")) == (1, 1), outcome.stderr
    assert "statement pooling mode" in outcome.stderr
