"""Outages of the site, of Redis and of PostgreSQL."""

import time

from django.db import connection
from redis import Redis

from tests.chaos import guarantees
from tests.chaos.stage import CLOCK_S, OUTAGE_S, catch_one_reloading, come_back_slowly, crowd_for


def test_a_clean_stop_and_restart(on_sqlite):
    (node,) = on_sqlite.nodes
    with crowd_for(on_sqlite) as crowd:
        crowd.see_moves(8)
        catch_one_reloading(crowd)
        crowd.tell_all(stays_away=True)
        node.stop()
        assert node.process.returncode == 0
        time.sleep(OUTAGE_S)
        node.start()
        come_back_slowly(crowd)
        guarantees.check_all(on_sqlite, crowd)


def test_redis_restarted(on_postgres, redis):
    with crowd_for(on_postgres) as crowd:
        crowd.see_moves()
        tabs = [robot.tab for robot in crowd.robots]
        redis.stop()
        crowd.see_moves(4)  # by the sweep alone
        redis.start()
        with Redis.from_url(redis.url) as client:
            crowd.wait_until(lambda: len(client.pubsub_channels()) == 2, "both to listen again")
            crowd.wait_until(lambda: "cmdstat_publish" in client.info("commandstats"), "a hint")
        guarantees.check_all(on_postgres, crowd)
        assert [robot.tab for robot in crowd.robots] == tabs, "somebody lost his socket"


def test_postgresql_restarted(on_postgres, postgres):
    with crowd_for(on_postgres) as crowd:
        crowd.see_moves()
        catch_one_reloading(crowd)
        connection.close()
        postgres.stop()
        time.sleep(OUTAGE_S)
        # A process cannot tell whether it alone is cut off, so it sends its players elsewhere.
        crowd.wait_until(lambda: not any(robot.tab for robot in crowd.robots), "sockets to close")
        postgres.start()
        come_back_slowly(crowd)
        connection.close()
        postgres.restart()
        crowd.see_moves(6)
        guarantees.check_all(on_postgres, crowd)


def test_a_process_that_freezes_for_longer_than_the_clock(on_postgres):
    with crowd_for(on_postgres) as crowd:
        crowd.see_moves(8)
        with on_postgres.nodes[0].frozen():
            time.sleep(CLOCK_S + 2)
        crowd.see_moves()
        guarantees.check_all(on_postgres, crowd)
