from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from threading import Barrier

from django.db import connection, transaction
from django.test import Client

from accounts.coins import ledger
from accounts.progress import gains
from accounts.refusals import Refusal

NOON = datetime(2030, 3, 1, 4, tzinfo=UTC)  # in Shanghai
PASSWORD = "plum-blossom-7"


def client_of(player):
    client = Client()
    client.force_login(player)
    return client


def logged_in_as(client):
    player_id = client.session.get("_auth_user_id")
    return player_id and int(player_id)


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def play(player, now=NOON, scope="classic", experience=0, **events):
    """Report a finished hand, as the game does."""
    with transaction.atomic():
        locked = ledger.lock_player(player.pk)
        gains.report([gains.Gain(locked, experience, events)], scope=scope, now=now)


def at_once(*calls, refused=Refusal):
    """Run the calls together, each on its own connection. Returns what was not refused."""
    start = Barrier(len(calls))

    def run(call):
        try:
            connection.ensure_connection()
            start.wait(30)
            return [call()]
        except refused:
            return []
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return [result for results in pool.map(run, calls) for result in results]
