"""Every way to a seat, for each venue.

A way sets the scene, and returns the player's last step: a function that takes their browser and
returns the page on which they end up.
"""

from datetime import timedelta

from django.utils import timezone

from game.friends import invites
from game.private.live_match import match_of
from tests.game.daily.support import prepare_day
from tests.game.friends.support import befriend
from tests.game.private.support import form_data, join, make_table
from tests.game.programs.support import make_program, online
from tests.game.tables.world import Seated
from tests.support.events import open_tournament


def pressing(path, **fields):
    return lambda browser: browser.post(path, fields, follow=True)


def quick_start(world, player):
    return pressing("/play/")


def a_room_where_someone_waits(world, player):
    world.sit()
    return pressing("/rooms/novice/enter/")


def another_table(world, player):
    (seated := world.sit(player)).leave()
    return pressing(f"/tables/{seated.table_id}/change/")


def making_a_table(world, player):
    return pressing("/friends/", **form_data())


def against_bots(world, player):
    return pressing("/play/bots/", level="master")


def inviting_a_friend(world, player):
    return pressing(f"/players/{befriend(player).pk}/invite/")


def the_link(world, player):
    return pressing(f"/tables/{make_table(world).table_id}/join/")


def the_code(world, player):
    return pressing("/friends/code/", code=match_of(make_table(world).table).code)


def accepting_an_invite(world, player):
    host = make_table(world, befriend(player))
    invites.send(host.player.pk, player.pk, host.table_id, timezone.now())
    return pressing(f"/tables/{host.table_id}/answer/", do="accept")


def an_absent_players_seat(world, player):
    host = make_table(world)
    (absent := join(host)).disconnect()
    host.send("addbot", seat=2, level="easy")

    def ask_and_be_given_it(browser):
        page = browser.post(f"/tables/{host.table_id}/join/", {"ask": ""}, follow=True)
        if player.pk in match_of(host.table).asker_ids:
            Seated(world, player, host.table_id).connect()
            host.send("handover", seat=1, label=absent.occupant.label, to=player.pk)
        return page

    return ask_and_be_given_it


def taking_turns(world, player):
    host = make_table(world)
    host.send("addbot", seat=1, level="easy")
    host.disconnect()  # or the cards would come
    host.send("addbot", seat=2, level="easy")

    def queue_and_answer_the_call(browser):
        page = browser.post(f"/tables/{host.table_id}/join/", {"queue": ""}, follow=True)
        Seated(world, player, host.table_id).send("taketurn", after=0)
        host.connect()
        return page

    return queue_and_answer_the_call


def the_queue(world, player):
    return pressing("/ranked/play/")


def todays_deal(world, player):
    return pressing(f"/daily/{prepare_day(timezone.now())[0].day_id}/1/play/")


def signing_up(world, player):
    tournament = open_tournament(least_players=1, bots_fill=True, bot_wait_s=3)
    return pressing(f"/tournaments/{tournament.slug}/sign-up/")


def signing_up_ahead(world, player):
    start = {"start": "once", "once_at": timezone.now() + timedelta(seconds=5)}
    tournament = open_tournament(least_players=1, bots_fill=True, check_in_minutes=0, **start)
    return pressing(f"/tournaments/{tournament.slug}/sign-up/")


def challenging_a_program(world, player):
    program = make_program()

    def once_it_has_connected(browser):
        online(world, program)
        return pressing(f"/programs/{program.pk}/play/", rules="standard")(browser)

    return once_it_has_connected


WAYS = {
    "room": (quick_start, a_room_where_someone_waits, another_table),
    "private": (
        making_a_table,
        against_bots,
        inviting_a_friend,
        the_link,
        the_code,
        accepting_an_invite,
        an_absent_players_seat,
        taking_turns,
    ),
    "ranked": (the_queue,),
    "daily": (todays_deal,),
    "event": (signing_up, signing_up_ahead),
    "program": (challenging_a_program,),
}
# These lead to something that is there already and waits, so maintenance lets them through.
OPEN_IN_MAINTENANCE = (
    the_link,
    the_code,
    accepting_an_invite,
    an_absent_players_seat,
    taking_turns,
    signing_up_ahead,
)
