"""A socket lasts no longer than the log-in that opened it."""

import asyncio

from django.db import connection
from django.utils import timezone

from accounts import moderation
from game.realtime import close_codes
from tests.support.client import TableClient, Visitor
from tests.support.players import make_player
from tests.support.rooms import hurry_rooms
from tests.support.sockets import another_tab, close_code, is_open

PASSWORD = "an old pass phrase"


def test_logging_out_a_new_password_and_a_ban_each_close_the_right_sockets(site):
    hurry_rooms(auction_s=300, other_s=300, play_s=300)
    player, operator = make_player("Ming", password=PASSWORD), make_player(is_superuser=True)
    phone, tablet, desktop = devices = [Visitor(site.url) for _ in range(3)]
    for device in devices:
        device.post("/login/", username="Ming", password=PASSWORD)
    table_id = phone.sit()

    async def run():
        on_phone, on_tablet, on_desktop = [
            await another_tab(TableClient(device, table_id)) for device in devices
        ]
        phone.post("/logout/")
        assert await close_code(on_phone) == close_codes.FORBIDDEN
        assert await is_open(on_tablet)

        new = dict.fromkeys(["password", "password_again"], "a new pass phrase")
        desktop.post("/account/password/", current_password=PASSWORD, **new)
        assert await close_code(on_tablet) == close_codes.FORBIDDEN
        assert await close_code(on_desktop) == close_codes.FORBIDDEN
        with_old_cookie = await another_tab(TableClient(tablet, table_id))
        on_desktop = await another_tab(on_desktop)
        await on_desktop.until(lambda: on_desktop.cards)
        assert await is_open(with_old_cookie)
        assert not with_old_cookie.cards

        await asyncio.to_thread(ban)
        assert await close_code(on_desktop) == close_codes.FORBIDDEN
        assert await close_code(await on_desktop.connect()) == close_codes.FORBIDDEN

    def ban():
        moderation.ban(moderation.Order(player.pk, operator, "Cheating", timezone.now()))
        connection.close()

    asyncio.run(run())
