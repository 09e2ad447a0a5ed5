"""A match's score is the sum of its hands, for each person or bot."""

from collections import Counter
from random import Random

import pytest
from django.test import Client
from django.utils import timezone

from accounts.auth import deletion
from game import audit, wording
from game.hands.models import HandSeat
from game.private import score_sheet
from game.private.live_match import match_of
from game.private.models import MatchResult, PastMatch
from game.tables.models import TableRow
from game.tables.play import interventions
from game.tables.screen.viewer import Screen
from game.tables.seating import seats
from game.tables.state.changing import Draft
from tests.game.private.matches.support import hand_over, play_hand, with_bots
from tests.game.private.support import join, make_table
from tests.support.client import split_fragments
from tests.support.news import words
from tests.support.players import client_of, make_player

pytestmark = pytest.mark.usefixtures("pages")


def won_in(table):
    return {seat.name: seat.delta for seat in HandSeat.objects.filter(hand=table.hand.id)}


def sheet(player):
    """The scores of the player's latest match, as /matches/ has them."""
    latest = client_of(player).get("/matches/").context["summaries"][0]
    return {each.name: each.score.points for each in latest.places}


def three_friends(world, **choices):
    host = make_table(world, make_player("Ann"), **choices)
    return host, join(host, make_player("Bob")), join(host, make_player("Cy"))


def test_each_match_at_a_table_is_listed_with_its_scores_finished_or_not(world):
    host = with_bots(world, hands=2)
    first, second, third = (play_hand(world, host) for _hand in range(3))
    host.leave()
    client = client_of(host.player)
    broken_off, whole = client.get("/matches/").context["summaries"]
    for summary, table, count in [(whole, second, 2), (broken_off, third, 1)]:
        shown = {each.occupant.name: each.occupant.tally for each in table.outcomes}
        assert {each.name: each.score.points for each in summary.places} == shown
        assert (summary.match.hands_played, summary.match.is_complete) == (count, count == 2)
    page = client.get(f"/matches/{second.hand.slug}/").text
    assert [each.hand.slug in page for each in (first, second, third)] == [True, True, False]
    picture = client.get(f"/matches/{first.hand.slug}/picture/").context["picture"]
    assert picture["title"] == "Final score"
    best = max(each.occupant.tally for each in second.outcomes)
    top = picture["rows"][0]
    assert (top["figure"], top["note"]) == (f"{best:+,}", "No. 1 · 2 hands")
    for outsider in (client_of(make_player()), Client()):
        assert outsider.get(f"/matches/{first.hand.slug}/picture/").status_code == 403
        assert outsider.get(f"/matches/{first.hand.slug}/").status_code != 200


def test_a_hand_over_moves_the_hands_once_and_both_accounts_keep_the_match(world):
    ann, bob, cy = three_friends(world)
    won = won_in(play_hand(world, ann, bob, cy))
    cy.leave()
    cy = join(ann, cy.player)
    click = {"seat": cy.seat, "label": cy.occupant.label}
    dee = hand_over(ann, cy, make_player("Dee"))
    ann.send("handover", to=dee.player.pk, **click)
    won["Dee"] = won.pop("Cy")
    assert sheet(dee.player) == sheet(cy.player) == won
    assert "Dee played 1 hand took over from Cy" in words(client_of(cy.player).get("/matches/"))
    bob.leave()
    assert (join(ann, cy.player).occupant.tally, dee.occupant.tally) == (0, won["Dee"])


def test_one_who_takes_over_keeps_their_own_hands_too(world):
    ann, bob, cy = three_friends(world)
    won = won_in(play_hand(world, ann, bob, cy))
    cy.leave()
    assert hand_over(ann, bob, cy.player).occupant.tally == won["Bob"] + won["Cy"]
    assert sheet(bob.player) == {"Ann": won["Ann"], "Cy": -won["Ann"]}


def test_a_final_score_stands_whoever_gets_the_seat_afterwards(world):
    ann, bob, cy = three_friends(world, hands=1)
    won = won_in(play_hand(world, ann, bob, cy))
    dee = hand_over(ann, cy, make_player("Dee"))
    assert (sheet(cy.player), dee.occupant.tally) == (won, 0)
    assert not score_sheet.played_by(dee.player.pk)


def test_a_removed_bot_keeps_its_points_and_the_next_starts_from_zero(world, monkeypatch):
    host = with_bots(world, hands=2)
    first, gone = won_in(play_hand(world, host)), host.table.occupant(2)
    host.send("remove", seat=2, label="bot")
    with monkeypatch.context() as patch:  # it would draw the same name again, if it could
        patch.setattr(
            world.tables.random, "choice", lambda free: min(free, key=gone.bot_number.__ne__)
        )
        assert host.send("addbot", seat=2, level="master").occupant(2).tally == 0
    table = play_hand(world, host)
    totals = Counter(first)
    totals.update(won_in(table))
    assert (sheet(host.player), len(totals)) == (dict(totals), 4)
    result = split_fragments(Screen(host.player.pk, table, "en").update(table, 0))["result"]
    assert f"{gone.name} left 1 hand {first[gone.name]}" in words(result)


def test_a_long_match_never_runs_out_of_names_for_bots(world):
    draft, used = Draft(world.tables, make_table(world).table), range(len(wording.BOT_NAMES))
    assert seats.new_bot(draft, "easy", unlike=used).name == "Abacus 2"


def test_one_who_left_keeps_the_score_and_one_who_is_deleted_loses_the_name(world):
    ann, bob, cy = three_friends(world)
    won = won_in(play_hand(world, ann, bob, cy))
    bob.leave()
    play_hand(world, ann, join(ann), hand_over(ann, cy, make_player("Dee")))
    assert sheet(bob.player)["Bob"] == won["Bob"]
    for gone in (bob, cy):
        deletion.delete_account(gone.player.pk, timezone.now())
    page = words(client_of(ann.player).get("/matches/"))
    assert (f"#{bob.player.pk} played 1 hand left" in page, f"#{cy.player.pk}" in page) == (
        True,
        True,
    )
    assert [name for name in ("Bob", "Cy") if name in page] == []
    assert [name for name in ('"Bob"', '"Cy"') if name in TableRow.objects.get().state] == []
    assert sum(sheet(ann.player).values()) == 0


@pytest.mark.parametrize("is_damaged", [False, True])
def test_a_void_hand_counts_for_nothing_and_the_match_is_kept(world, is_damaged):
    host = with_bots(world)
    won = won_in(play_hand(world, host))
    host.ready()
    world.wait_for(lambda: host.table.running_hand)
    slug = host.table.hand.slug
    if is_damaged:
        TableRow.objects.update(state="{")
    interventions.void(world.tables, host.table_id, slug)
    client = client_of(host.player)
    assert sheet(host.player) == won
    assert client.get(f"/matches/{slug}/").status_code == 404
    for page in ("", "join/"):
        assert "has closed" in client.get(f"/tables/{host.table_id}/{page}").text


def test_the_scores_add_up_whatever_is_done_with_the_seats(world):
    random, host = Random(3), make_table(world, make_player("Host"), hands=100)
    guests, seated, owed = [make_player(f"Guest {n}") for n in range(4)], {}, Counter()
    for _hand in range(8):
        for seat in (1, 2, 1, 2):
            waiting = [each for each in guests if host.table.seat_of(each.pk) is None]
            who, other, toss = host.table.seats[seat], random.choice(waiting), random.random()
            if seat in seated and toss < 0.5:
                seated[seat] = hand_over(host, seated[seat], other)
                owed[other.nickname] += owed.pop(who.name, 0)
            elif seat in seated:
                seated.pop(seat).leave()
            elif who:
                host.send("remove", seat=seat, label="bot")
            if host.table.seats[seat] is None and random.random() < 0.7:
                seated[seat] = join(host, other)
            host.send("addbot", seat=seat, level="easy")
        owed.update(won_in(table := play_hand(world, host, *seated.values())))
        assert [who.tally for who in table.seats] == [owed[who.name] for who in table.seats]
    assert (sheet(host.player), owed.total()) == (dict(owed), 0)
    assert any(score.took_over_from for score in match_of(host.table).scores)


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        (lambda own: PastMatch.objects.update(hands_played=3), "counts 3 hands, but has 1."),
        (lambda own: own.delete(), "leaves 1 of its hands' results out"),
        (lambda own: own.delete(), "not to zero."),
        (lambda own: own.update(owner=None), "or a person's to a bot."),
        (lambda own: own.update(owner=make_player()), "shows other scores than"),
    ],
)
def test_the_audit_finds_a_match_that_its_hands_do_not_bear_out(damaged_world, damage, finding):
    play_hand(damaged_world, with_bots(damaged_world))
    damage(MatchResult.objects.exclude(owner=None))
    assert finding in " ".join(audit.findings())


def test_an_operator_finds_a_match_by_anyone_who_was_in_it(world):
    ann, bob, cy = three_friends(world)
    won = won_in(play_hand(world, ann, bob, cy))
    hand_over(ann, cy, make_player("Dee"))
    boss = client_of(make_player(is_staff=True, is_superuser=True))
    for name in ("cy", "dee"):
        page = boss.get("/admin/friends/pastmatch/", {"q": name}).text
        assert page.count(f"Dee {won['Cy']:+}") == 1
