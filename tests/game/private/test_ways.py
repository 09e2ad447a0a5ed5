"""Making a table for any number of people, and playing together against the house."""

import pytest

from accounts.refusals import Refusal
from game.engine import Do
from game.hands.models import Hand
from game.private.live_match import match_of
from game.private.ways import WAYS
from game.records.verdicts import judge
from game.tables.models import Claim
from tests.accounts.support import client_of
from tests.game.friends.support import befriend
from tests.game.private.support import form_data, join, make_table
from tests.game.private.turns.support import called, company, get_ready, next_hand, play_out
from tests.support.players import make_player

pytestmark = pytest.mark.usefixtures("pages")


@pytest.mark.parametrize(
    ("people", "hands", "tables"),
    [
        (1, 6, {"bots": "Pbb", "one_on_one": "Pb"}),
        (2, 6, {"two": "P-", "house": "P-b", "third": "P-b"}),
        (3, 6, {"three": "P--"}),
        (4, 8, {"turns": "P--", "loser": "P--"}),
        (6, 12, {"turns": "P--", "loser": "P--"}),
    ],
)
def test_each_number_is_offered_what_suits_it_and_is_remembered(world, people, hands, tables):
    for way, seats in tables.items():
        browser = client_of(make_player())
        page = browser.get("/friends/", {"people": people, "way": way, "bot_level": "master"})
        assert list(page.context["ways"]) == list(tables)
        table_id = browser.post("/friends/", page.context["form"].initial).url.split("/")[2]
        table = world.tables.read(table_id)
        marks = {"": "P", "master": "b"}
        assert "".join(marks[who.bot_level] if who else "-" for who in table.seats) == seats
        match = match_of(table)
        assert (match.hands, match.giving_way == "loser") == (hands, way == "loser")
        assert (match.house_seat is not None) == (way == "house")
        assert browser.get("/friends/").context["way"] is WAYS[way]


def test_rules_that_do_not_suit_the_way_are_replaced_and_bad_choices_refused(world, client):
    typed = form_data(people=2, way="house", mode="happy", rate=7, card_counter="")
    chosen = client.get("/friends/", typed).context["form"].initial
    assert (chosen["mode"], chosen["rate"], chosen["card_counter"]) == ("classic", 7, False)
    for bad in ({"people": 7}, {"people": "x"}, {"way": "x"}, {"bot_level": "x"}):
        assert client.get("/friends/", bad).status_code == 200
        assert "errorlist" in client.post("/friends/", form_data(**bad)).text
    assert not Claim.objects.exists()


@pytest.mark.parametrize(
    ("sent", "mode", "bots"),
    [({"people": 2, "way": "three"}, "two", 0), ({"way": "house", "mode": "two"}, "classic", 1)],
)
def test_a_press_before_the_page_has_followed_makes_what_it_would_have_shown(
    world, sent, mode, bots
):
    table = make_table(world, **sent).table
    assert (table.setup.rules.mode, len([*table.occupants()])) == (mode, 1 + bots)


def test_a_friend_who_is_invited_after_a_game_alone_finds_a_seat(world):
    browser = client_of(player := make_player())
    browser.post(browser.post("/friends/", form_data(people=1, way="bots")).url + "leave/")
    browser.post(f"/players/{befriend(player).pk}/invite/")
    assert world.tables.read(Claim.objects.get().table_id).seats[1:] == (None, None)


def test_two_friends_are_always_the_farmers_in_hands_that_the_referee_proves(world):
    host = make_table(world, way="house", bot_level="master", hands=3)
    people = [host, join(host)]
    for _ in range(3):
        get_ready(people)
        play_out(world, host)
        opening = host.state.history[0]
        assert (opening.seat, opening.do, opening.points, host.state.landlord) == (2, Do.BID, 3, 2)
    with pytest.raises(Refusal, match="stays"):
        host.send("remove", seat=2, label="bot")
    browser, hand = client_of(host.player), Hand.objects.latest("pk")
    assert (Hand.objects.count(), hand.seats.get(seat=2).bot_level) == (3, "master")
    assert "Together against the house" in browser.get("/matches/").text
    assert 'id="house-deal"' in browser.get(f"/hands/{hand.slug}/").text
    record = browser.get(f"/hands/{hand.slug}/record.json").json()
    assert (record["rules"], judge(record)["status"]) == (hand.rules, "finished")
    assert record["proof"]["seats"][2] == "house"
    record["hands"][:2] = record["hands"][1::-1]
    assert "the proof's seed" in judge(record)["reason"]


def test_farmers_take_turns_and_the_house_stays(world):
    people = company(world, 3, way="house", bot_level="easy")
    assert called(people[0].table) == [("Cy", "Ann")]
    next_hand(world, people)
    assert (called(people[0].table), people[0].state.landlord) == ([("Ann", "Bob")], 2)
