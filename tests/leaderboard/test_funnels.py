"""One person with many accounts, as a browser's requests and a table's commands."""

import json
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from game import audit, engine
from game.engine import Phase
from game.hands.models import Career, Hand, HandSeat
from game.reports.pairs import finding
from game.tables.play import commands
from game.tables.state.snapshot import Stage
from tests.accounts.support import PASSWORD, fresh
from tests.game.tables.world import Seated, simple_answer
from tests.support.hands import store_hand, store_loss, store_win
from tests.support.players import client_of, make_player

pytestmark = pytest.mark.usefixtures("calendar")
PAIRS = "/admin/reports/pair/"
BOARDS = ("coins", "today", "week", "wins", "level")
DAY_MS = 24 * 3600 * 1000


@pytest.fixture
def club(world):
    return Club(world)


class Club:
    """Ends, as every world does, with a clean audit."""

    def __init__(self, world):
        self.world = world

    def sit(self, browsers, room):
        people = []
        for browser in browsers:
            table_id = browser.post(f"/rooms/{room}/enter/").url.split("/")[2]
            player = Player.objects.get(pk=browser.session["_auth_user_id"])
            people.append(Seated(self.world, player, table_id))
            people[-1].connect()
        return people

    def deals(self, people):
        """Yields the table at each deal, until one has been played out."""
        while not people[0].table.hands_played:
            self.world.wait_for(lambda: people[0].table.stage is Stage.PLAYING, step_ms=1000)
            self.world.wait_until(max(self.world.now_ms, people[0].table.hand.asked_ms))
            yield people[0].table_id

    def throw(self, browsers, room="novice", *, raises=True):
        """The first is the landlord, and the others only pass."""
        winner, *_feeders = people = self.sit(browsers, room)

        def play(draft):
            while hand := draft.table.running_hand:
                seat = hand.state.waiting[0]
                message = staged_answer(draft.table, seat, winner.player.pk, raises)
                sender_id = draft.table.occupant(seat).player_id
                commands.carry_out(draft, commands.parse(json.dumps(message)), sender_id)

        for table_id in self.deals(people):
            self.world.tables.change(table_id, play)
        self.leave(browsers, people)

    def play_fairly(self, browsers):
        people = self.sit(browsers, "novice")
        for table_id in self.deals(people):
            self.world.finish(table_id)
        self.leave(browsers, people)

    def leave(self, browsers, people):
        for browser, person in zip(browsers, people, strict=True):
            browser.post(f"/tables/{person.table_id}/leave/")
            person.disconnect()

    def funnel(self, player, feeder=Client, hands=3, afterwards=lambda browser: None, **options):
        for _ in range(hands):
            feeders = [feeder(), feeder()]
            self.throw([client_of(player), *feeders], **options)
            for browser in feeders:
                afterwards(browser)


def staged_answer(table, seat, winner_id, raises):
    hand = table.running_hand
    offers, answer = engine.view_of(hand.state, seat).offers, {"question": hand.question}
    if table.occupant(seat).player_id != winner_id:
        doubling = {"challenge", "follow", "grab"}.intersection(offers) if raises else ()
        return answer | {"do": next(iter(doubling), "pass")}
    if hand.state.phase is Phase.GRABBING:
        return answer | {"do": "grab"}
    if raises and (more := {"reveal", "counter"}.intersection(offers)):
        return {"do": min(more), "hand": hand.slug}
    if hand.state.phase is Phase.BIDDING and not raises:
        return answer | {"do": "bid", "points": 1}
    if hand.state.phase is Phase.BIDDING and len(hand.state.history) == 2:
        return answer | {"do": "pass"}  # nobody would be left to challenge, so deal again
    return simple_answer(table, seat)


def figures(player):
    """What each board says of the player."""
    client = client_of(player)
    places = {slug: client.get(f"/leaderboard/{slug}/").context["own_place"] for slug in BOARDS}
    return {slug: place.figure for slug, place in places.items()}


def listed():
    admin = client_of(make_player(is_staff=True, is_superuser=True))
    return {row.player: row for row in admin.get(PAIRS).context["receivers"]}


UNLIFTED = {"coins": 5000, "today": 0, "week": 0, "wins": 0, "level": 0}


def registered():
    browser, name = Client(), f"Feeder{Player.objects.count()}"
    browser.post("/register/", {"nickname": name, "password": PASSWORD, "password_again": PASSWORD})
    assert not Player.objects.get(nickname=name).is_guest
    return browser


def delete_account(browser):
    player_id = browser.session["_auth_user_id"]
    browser.post("/account/delete/", {"understood": "on"})
    assert not Player.objects.get(pk=player_id).is_active


def regular(**fields):
    """Someone who has played with bots for a while, winning and losing."""
    player = make_player(joined_at=timezone.now() - timedelta(days=30), **fields)
    for _ in range(2):
        store_win(player), store_loss(player, as_landlord=True)
    return player


@pytest.fixture
def quick_regulars(monkeypatch):
    """Four hands stand for a long career."""
    monkeypatch.setattr("game.hands.newcomers.LEAST_HANDS", 4)
    monkeypatch.setattr("game.hands.newcomers.MOST_LOST_PER_HAND", 10_000)


def test_fresh_guests_pay_as_the_rules_say_but_lift_no_board_and_the_receiver_is_listed(club):
    cheat = make_player("<i>Cheat")
    club.funnel(cheat, hands=8)
    cheat = fresh(cheat)
    assert (cheat.coins >= 5000 + 7200, cheat.experience, cheat.career.wins) == (True, 160, 8)
    assert figures(cheat) == UNLIFTED
    own = client_of(cheat)
    assert f"leave out {cheat.coins - 5000:,} of your coins" in own.get("/leaderboard/").text
    assert "100.0%" in own.get(f"/players/{cheat.pk}/").text
    [(player, row)] = listed().items()
    assert (player, row.short_lived, row.receiver.total.coins) == (cheat, 16, cheat.coins - 5000)
    admin, path = client_of(Player.objects.get(is_staff=True)), f"{PAIRS}{cheat.pk}/"
    assert path in admin.get(PAIRS).text
    page = admin.get(path).text
    assert sum(f"/hands/{hand.slug}/" in page for hand in Hand.objects.all()) == 8
    assert "<i>" not in page + admin.get(PAIRS).text
    assert client_of(make_player(is_staff=True)).get(path).status_code == 403


@pytest.mark.parametrize(
    "ways", [{"feeder": registered}, {"afterwards": delete_account}], ids=["register", "delete"]
)
def test_feeders_gain_nothing_by_registering_or_vanishing(club, ways):
    cheat = make_player()
    club.funnel(cheat, **ways)
    assert figures(cheat) == UNLIFTED
    assert listed()[cheat].short_lived == 6


def test_a_lone_feeder_in_the_room_for_two_lifts_no_board_and_is_listed(club):
    cheat, feeder = make_player(), make_player(joined_at=timezone.now())
    for _ in range(20):
        club.throw([client_of(cheat), client_of(feeder)], "two")
    assert fresh(cheat).coins + fresh(feeder).coins == 10_000
    assert (fresh(cheat).career.wins, figures(cheat)) == (20, UNLIFTED)
    assert cheat in listed()
    [pair] = finding.survey(timezone.now()).listed()
    assert (pair.key, pair.passes_coins) == ((cheat.pk, feeder.pk), True)


def test_feeders_gain_nothing_by_waiting(club):
    cheat, feeders = make_player(), [make_player(joined_at=timezone.now()) for _ in range(2)]
    club.world.skip(10 * DAY_MS)
    for _ in range(4):
        club.throw([client_of(player) for player in (cheat, *feeders)])
    assert figures(cheat) == UNLIFTED


@pytest.mark.usefixtures("quick_regulars")
@pytest.mark.parametrize("way", ["at once", "the next day", "in advance"])
def test_coins_are_not_washed_through_a_regular(club, way):
    """Through a middle account, in a dearer room, the boards gain nothing in all."""
    middle, cheat = regular(experience=100, coins=20_000), make_player(experience=100)
    before = figures(middle)["coins"]
    if way != "in advance":
        club.funnel(middle)
        club.world.skip(DAY_MS * (way == "the next day"))
    for _ in range(3):
        helper = make_player(experience=100)
        club.throw([client_of(player) for player in (cheat, middle, helper)], "regular")
    if way == "in advance":
        club.funnel(middle)
    assert fresh(cheat).coins > 12_000
    assert figures(cheat) == UNLIFTED | {"level": 100}
    assert figures(middle)["coins"] <= before
    assert cheat in listed()


@pytest.mark.usefixtures("quick_regulars")
def test_what_a_regular_loses_beside_a_newcomer_is_judged_as_the_winners_gain(club):
    middle, cheat = regular(), regular()
    before = figures(cheat)
    for _ in range(4):
        club.throw([client_of(cheat), client_of(middle), Client()])
    assert figures(cheat) == before


def test_small_sure_wins_do_not_lead_the_win_rate(club, monkeypatch):
    monkeypatch.setattr("game.hands.newcomers.COINS_LUCK", 100)  # only the wins can tell
    cheat, feeders = make_player(), [Client(), Client()]
    for _ in range(20):
        club.throw([client_of(cheat), *feeders], raises=False)
    assert client_of(cheat).get("/leaderboard/win-rate/").context["own_place"] is None
    assert figures(cheat) == UNLIFTED
    assert list(listed()) == [cheat]


def test_a_funnel_stays_uncounted_the_next_day_and_honest_hands_count_again(club):
    cheat = make_player()
    club.funnel(cheat)
    club.world.skip(DAY_MS)
    before = fresh(cheat).coins
    store_win(cheat)
    won = cheat.coins - before
    assert [figures(cheat)[slug] for slug in ("coins", "today", "wins")] == [5000 + won, won, 1]


def test_one_who_fairly_plays_many_passing_guests_keeps_everything_and_is_not_listed(club):
    player = make_player()
    for _ in range(10):
        club.play_fairly([client_of(player), Client(), Client()])
    player = fresh(player)
    won, wins = player.coins - 5000, player.career.wins
    assert player.hand_seats.filter(newcomer_stake=100).count() == 10
    assert list(figures(player).values()) == [player.coins, won, won, wins, player.experience]
    assert (listed(), "leave out" in client_of(player).get("/leaderboard/").text) == ({}, False)


@pytest.mark.usefixtures("quick_regulars")
def test_nothing_is_held_back_among_regulars(club):
    winner, *others = (regular() for _ in range(3))
    for _ in range(4):
        club.throw([client_of(player) for player in (winner, *others)])
    assert figures(winner)["coins"] == fresh(winner).coins >= 5000 + 4 * 960


@pytest.mark.parametrize(
    ("rows", "change", "finding"),
    [
        (Player, {"uncounted_coins": 0}, "has uncounted_coins = 0"),
        (Career, {"uncounted_wins": 1}, "statistics have uncounted_wins = 1"),
        (HandSeat, {"newcomer_stake": None}, "statistics have uncounted_coins"),
        (HandSeat, {"newcomer_stake": 5}, "no person opposed it"),
    ],
)
def test_the_audit_follows_what_is_left_out(db, rows, change, finding):
    cheat = make_player()
    store_win(cheat)
    for _ in range(4):
        store_hand(
            [cheat, make_player(), make_player()],
            rules=engine.Rules.of("classic", rate=200),
            winner=0,
        )
    assert list(audit.findings()) == []
    rows.objects.update(**change)
    assert finding in " ".join(audit.findings())
