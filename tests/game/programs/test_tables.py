"""A program's rated hands, and its hands with people."""

import pytest
from django.template.loader import render_to_string
from django.utils import timezone

from accounts import moderation
from accounts.club import maintenance
from accounts.models import Player
from game.arena.connection import MOST_RATED, RULE_SETS
from game.hands.models import Career
from game.programs import access, venue, views
from game.programs.models import Program
from game.ranked import rating
from game.ranked.models import RatingChange, Standing
from game.tables.state.snapshot import Closure, Stage
from tests.game.programs.support import deal_rated, online, order_for, set_programs
from tests.game.ranked.support import rated_player
from tests.game.tables.world import Seated
from tests.support.players import client_of, make_player

pytestmark = pytest.mark.usefixtures("calendar")


def test_the_standard_rules_are_those_of_ranked_play_and_every_set_has_a_name():
    assert RULE_SETS["standard"] == rating.RULES
    assert set(venue.RULE_SET_NAMES) == set(RULE_SETS)


def test_a_rated_hand_is_with_the_houses_bots_alone_and_earns_nothing_else(world):
    program, _other = online(world, rated="2", rules="happy,loose"), online(world, rated="0")
    for _ in range(2):
        seated = deal_rated(world)
        assert seated.state.rules == RULE_SETS["loose"]
        assert [bool(who.bot_level) for who in seated.table.seats].count(True) == 2
        assert order_for(world, program).table_id == seated.table_id
        world.finish(seated.table_id)
        world.skip(5000)
    assert deal_rated(world) is None
    assert RatingChange.objects.filter(player=program.pk).count() == 2
    player = Player.objects.get(pk=program.pk)
    assert (player.coins, player.experience, player.has_played) == (0, 0, False)
    assert not Career.objects.exists()


def test_rated_hands_start_at_the_operators_pace_and_by_turns(world):
    first, second = online(world, rated="9"), online(world, rated="9")
    played = []
    for _ in range(3):
        world.finish((seated := deal_rated(world)).table_id, "easy")
        played.append(seated.player.pk)
        world.skip(4000)
        assert deal_rated(world) is None
        world.skip(1000)
    assert played == [first.pk, second.pk, first.pk]


def test_in_maintenance_only_a_program_that_waits_for_a_rated_hand_is_paused(world):
    set_programs(rated_gap_s=0)
    playing, waiting, idle = online(world, rated="1"), online(world, rated="1"), online(world)
    deal_rated(world)
    maintenance.begin("", make_player(), timezone.now())
    assert deal_rated(world) is None
    paused = [order_for(world, each).is_paused for each in (playing, waiting, idle)]
    assert paused == [False, True, False]


def test_the_hands_whose_results_were_missed_count_towards_those_asked_for(world, monkeypatch):
    set_programs(rated_gap_s=0)
    program = online(world, rated="9")
    for _ in range(2):
        world.finish(deal_rated(world).table_id, "easy")
    changes = RatingChange.objects.order_by("hand")
    first, second = told = [(each.hand.hand.slug, each.points, each.after) for each in changes]

    def coming_back(**query):
        last_hand = online(world, program, **query).last_hand
        results = access.results_after(program.pk, last_hand.pk).values()
        missed = [(each.hand, each.deltas[each.view.seat], each.rating) for each in results]
        return missed, Program.objects.get().rated_left

    assert coming_back(rated="5", last_hand="") == (told, 3)
    assert coming_back(rated="5", last_hand=first[0]) == ([second], 4)
    assert coming_back(rated="0", last_hand=first[0]) == ([second], 0)
    assert coming_back(rated="5", last_hand=second[0]) == coming_back(rated="5") == ([], 5)
    assert coming_back(rated="5", last_hand="unknown") == ([], 5)
    assert order_for(world, program).last_hand_id == changes.last().hand_id
    monkeypatch.setattr(access, "MOST_MISSED", 1)
    assert coming_back(rated="5", last_hand=first[0]) == ([second], 4)
    assert coming_back(rated="5", last_hand="") == ([], 5)


def test_among_the_tables_to_watch_a_program_has_its_mark_and_no_level(world):
    online(world, rated="1")
    occupants = deal_rated(world).table.seats
    listed = render_to_string("tables/occupants.html", {"occupants": occupants})
    assert (">Program<" in listed, "Lv" in listed) == (True, False)


def test_a_day_has_only_so_many_rated_hands(world):
    set_programs(rated_gap_s=0)
    program = online(world, rated="9")
    world.finish(deal_rated(world).table_id, "easy")
    Program.objects.update(rated_that_day=MOST_RATED)
    assert deal_rated(world) is None
    assert "1000 rated hands at most" in order_for(world, program).refusal.reason
    world.skip(24 * 3_600_000)
    assert deal_rated(world)


def test_a_program_that_walks_out_of_a_rated_hand_cannot_gain_by_it(world):
    online(world, rated="1")
    (seated := deal_rated(world)).disconnect()
    world.wait_for(lambda: seated.table.stage is Stage.CLOSED, step_ms=5000)
    change = RatingChange.objects.get()
    assert (change.hand.leavers, change.change <= 0) == ([seated.seat], True)


@pytest.mark.parametrize("rule_set", RULE_SETS)
def test_a_hand_with_a_person_counts_for_neither(world, rule_set):
    program, person = online(world, rules=",".join(RULE_SETS)), make_player()
    url = client_of(person).post(f"/programs/{program.pk}/play/", {"rules": rule_set}).url
    both = [Seated(world, each, url.split("/")[2]) for each in (person, program.player)]
    for each in both:
        each.connect()
    world.wait_for(lambda: both[0].table.stage is Stage.PLAYING)
    assert both[0].state.rules == RULE_SETS[rule_set]
    world.play(both)
    assert both[0].table.stage is Stage.CLOSED
    assert (Standing.objects.count(), Career.objects.count()) == (0, 0)
    assert Player.objects.values_list("coins", "experience").get(pk=person.pk) == (5000, 0)
    assert "Deep Green" not in client_of(person).get("/friends/list/").text


def test_a_program_that_never_calls_does_not_keep_someone_who_has_gone(world):
    program, person = online(world, rules="two"), make_player()
    seated = Seated(world, program.player, venue.challenge(world.tables, person, program.pk, "two"))
    seated.connect()

    def passes_until_it_is_over():
        hand = seated.table.running_hand
        if hand and seated.seat in hand.state.waiting and hand.asked_ms <= world.now_ms:
            seated.answer("pass")
        assert seated.table.redeals <= 2
        return seated.table.stage is Stage.CLOSED

    world.wait_for(passes_until_it_is_over, step_ms=5000)
    assert seated.table.closure is Closure.UNANSWERED


def test_a_program_is_offered_only_its_rule_sets_and_one_hand_at_a_time(world):
    program, first, second = online(world, rules="loose"), make_player(), make_player()

    def play(player, rules):
        return client_of(player).post(
            f"/programs/{program.pk}/play/", {"rules": rules}, follow=True
        )

    assert "does not play by those rules" in play(first, "happy").text
    path = play(first, "loose").request["PATH_INFO"]
    assert play(first, "loose").request["PATH_INFO"] == path  # a double tap
    assert "That program is in a hand" in play(second, "loose").text
    access.go_offline([program.socket_id])
    assert "not online" in play(second, "loose").text


def test_programs_and_people_have_a_board_each(damaged_world):
    person, program = rated_player(damaged_world, 1700), online(damaged_world)
    season = Standing.objects.get().season
    Standing.objects.create(player=program.player, season=season, rating=1800, weight=20)
    browser = client_of(person)
    assert "Deep Green" not in browser.get("/leaderboard/rating/").text
    assert [each.player for each in browser.get("/programs/").context["board"]] == [program.player]
    order = moderation.Order(program.player.owner_id, person, "Cheating", timezone.now())
    moderation.take_off_the_boards(order)
    assert not views.board()
