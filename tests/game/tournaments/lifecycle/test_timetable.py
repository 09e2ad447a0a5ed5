from datetime import UTC, datetime, time, timedelta

import pytest
from django.utils import timezone

from game.tournaments.lifecycle import advancing, directing, timetable
from game.tournaments.models import Event, Tournament

Status = Tournament.Status
DAY, MINUTE_MS = timedelta(days=1), 60_000


@pytest.fixture
def daily(sim):
    """Three have signed up, and it starts in ten minutes."""
    at = timezone.localtime(sim.now + timedelta(minutes=10)).time()
    tournament = sim.open(start="daily", daily_at=at, most_players=9)
    sim.enter(tournament, 3)
    return tournament


def open_one(tournament):
    return tournament.event.tournaments.get(status=Status.OPEN)


def test_a_daily_event_starts_on_time_and_opens_for_the_next_day(sim, daily):
    advancing.advance_all(sim.tables)
    assert open_one(daily) == daily
    sim.advance(daily)
    assert daily.started_at == daily.scheduled_at == open_one(daily).scheduled_at - DAY


def test_cancelling_today_does_not_open_today_again(sim, daily):
    directing.cancel(sim.tables, daily.pk)
    timetable.open_missing(sim.now)
    assert open_one(daily).scheduled_at == daily.scheduled_at + DAY


def test_a_weekly_event_keeps_its_day_through_an_early_start_and_a_long_outage(sim):
    first = timezone.localtime(sim.now + 3 * DAY)
    tournament = sim.open(start="weekly", weekday=first.weekday(), daily_at=first.time())
    assert tournament.scheduled_at == first
    sim.enter(tournament, 3)
    directing.start_now(sim.tables, tournament.pk)
    second = open_one(tournament)
    assert second.scheduled_at == first + 7 * DAY
    sim.restart(11 * 24 * 60 * MINUTE_MS)
    sim.advance(second)
    assert second.due_at == first + 14 * DAY


def test_an_event_held_once_is_held_once(sim):
    tournament = sim.open(start="once", once_at=sim.now + DAY)
    directing.cancel(sim.tables, tournament.pk)
    timetable.open_missing(sim.now)
    assert tournament.event.tournaments.count() == 1


@pytest.mark.parametrize("down_ms", [10 * MINUTE_MS - 5000, 30 * MINUTE_MS])
def test_after_an_outage_people_have_a_minute_to_return_and_to_sign_up(sim, daily, down_ms):
    sim.restart(down_ms)
    back_at = sim.now
    sim.advance(daily)
    assert daily.status == Status.OPEN
    sim.enter(daily, 1)
    sim.advance(daily)
    assert (daily.started_at, daily.field_size) == (back_at + timedelta(minutes=1), 4)


def test_after_a_long_outage_it_moves_to_its_time_of_day_with_its_sign_ups(sim, daily):
    sim.restart(50 * 60 * MINUTE_MS)
    sim.advance(daily)
    sim.advance(daily)
    assert (daily.started_at, daily.field_size) == (daily.scheduled_at + 3 * DAY, 3)
    assert open_one(daily).scheduled_at == daily.scheduled_at + 4 * DAY


def test_summer_time_neither_skips_nor_repeats_a_day(db, settings):
    settings.TIME_ZONE = "Europe/Berlin"
    event = Event.objects.create(start="daily", daily_at=time(2, 30))
    for month, day in ((3, 27), (10, 23)):
        moment, days = datetime(2026, month, day, 12, tzinfo=UTC), []
        for _ in range(3):
            moment = timetable.next_time(event, moment)
            days.append(timezone.localdate(moment).day)
        assert days == [day + 1, day + 2, day + 3]


def test_a_clock_that_is_set_back_prolongs_no_countdown_break_or_round(sim, daily):
    def set_back():
        sim.wait(-60 * MINUTE_MS)
        advancing.rewind_all(sim.now)
        tournament.refresh_from_db()
        return (tournament.due_at - sim.now).total_seconds()

    tournament = sim.open([{"rounds": 2}], bots_fill=True, least_players=1, bot_wait_s=7, break_s=5)
    sim.enter(tournament, 1)
    assert set_back() == 7
    (table_id,) = sim.next_round(tournament)
    assert set_back() == 0
    sim.play_out(table_id)
    sim.advance(tournament)
    assert set_back() == 5
    assert open_one(daily).due_at == daily.scheduled_at
