import csv
import io
import warnings

import pytest
from asgiref.sync import async_to_sync
from django.test import AsyncClient

from accounts import moderation
from accounts.admin import export
from accounts.models import Pet
from accounts.progress import pets
from tests.accounts.support import NOON, client_of
from tests.support.players import make_player


def table_of(content):
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def download(boss, page):
    return table_of(client_of(boss).get(f"/admin/accounts/{page}").getvalue())


def test_players_come_in_batches_as_the_list_is_filtered(boss, monkeypatch):
    monkeypatch.setattr(export, "BATCH_ROWS", 2)
    names = ["王小明", 'a,"b"', "=1+1", "@SUM(A1)", "Eve"]
    for name in names:
        make_player(name, is_guest=True, joined_at=NOON)
    rows = download(boss, "player/export/?is_guest__exact=1&o=2")
    assert [row["nickname"] for row in rows] == ["王小明", 'a,"b"', "'=1+1", "'@SUM(A1)", "Eve"]
    assert (rows[0]["coins"], rows[0]["joined"]) == ("5000", "2030-03-01 12:00:00")


@pytest.mark.parametrize("note", ["=A1", "+1", "-1", "＝A1", "@x\r\n=A1"])
def test_no_ledger_cell_runs_as_a_formula(boss, note):
    moderation.adjust_coins(moderation.Order(make_player("-Al").pk, boss, note, NOON), -5)
    [row] = download(boss, "transfer/export/?reason__exact=adjustment")
    assert (row["note"], row["payer"], row["payee"]) == (f"'{note}", "'-Al", "")
    assert (row["amount"], row["operator"]) == ("5", "Boss")


@pytest.mark.parametrize("query", ["", "o=4", "o=-4", "o=-3.1"])
def test_rows_come_in_the_lists_order(boss, monkeypatch, query):
    monkeypatch.setattr(export, "BATCH_ROWS", 2)
    for coins in (30, 10, 9000, 10, 20):
        make_player(coins=coins, experience=coins)
    listed = client_of(boss).get(f"/admin/accounts/player/?{query}").context["cl"].result_list
    rows = download(boss, f"player/export/?{query}")
    assert [(row["nickname"], int(row["Level"])) for row in rows] == [
        (player.nickname, player.level) for player in listed
    ]


def test_codes_are_put_into_the_operators_words(boss, settings):
    settings.LANGUAGE_CODE = "zh-hans"
    player, pet = make_player(experience=30), Pet.objects.first()
    pets.adopt(player.pk, pet.pk, NOON)
    moderation.ban(moderation.Order(player.pk, boss, "spam", NOON))
    assert {"否", "永久", "略有薄田"} <= set(download(boss, "player/export/")[0].values())
    row = download(boss, "transfer/export/")[0]
    assert {"领养宠物", pet.name_zh} <= set(row.values())


def test_the_real_server_is_given_a_stream(transactional_db, boss):
    client = AsyncClient()
    client.force_login(boss)

    async def fetch():
        answer = await client.get("/admin/accounts/transfer/export/")
        return [chunk async for chunk in answer]

    # Django warns when it has to gather a response into memory.
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "StreamingHttpResponse")
        chunks = async_to_sync(fetch)()
    assert [row["payee"] for row in table_of(b"".join(chunks))] == ["Boss"]
