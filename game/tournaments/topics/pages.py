from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from datetime import datetime

from django.utils import translation

from accounts.models import Player
from game.realtime.topics import Edition, Part, Reader
from game.tables.topics import claim_of, player_of
from game.tournaments.admin.evening import Evening
from game.tournaments.models import Tournament
from game.tournaments.views import pages, projector, scoreboard
from game.tournaments.views.field import Field
from game.tournaments.views.situation import Situation


def panel(edition: Edition, reader: Reader) -> Iterator[Part]:
    """Give what a tournament's tables show above the cards, and under a result."""
    if field := edition.once(_field, reader.subject):
        it = Situation(field, reader.player_id, edition.now)
        key = (it.own_key, it.figures_key)
        yield Part("panel", key, "tournaments/panel.html", lambda: {"it": it})


def standings(edition: Edition, reader: Reader) -> Iterator[Part]:
    if not (field := edition.once(_field, reader.subject)):
        return
    it = _judged(edition, reader, field)
    sheet = edition.once(_sheet, field, reader.page_number, edition.now, reader.language)
    is_scored = it.entry and field.tables.get(it.entry.pk) == ""

    def context() -> Mapping[str, object]:
        return {"it": it, "own_seats": pages.own_seats(it), **sheet.context(it)}

    yield _part("status", (it.own_key, it.figures_key), context)
    yield _part("you", it.own_key, context)
    counts = (len(field.ranked), it.is_checking_in, field.checked_in)
    heading = (field.progress, counts, scoreboard.page_of(it), sheet.page.number)
    yield _part("heading", heading, context)
    yield _part("standings", (field.progress, sheet.key, sheet.own_row(it)), context)
    yield _part("deals", (field.progress, it.entry, is_scored), context)
    yield _part("terms", field.progress, context)


def slides(edition: Edition, reader: Reader) -> Iterator[Part]:
    if field := edition.once(_field, reader.subject):
        shown = edition.once(_slides, field, edition.now, reader.language)
        context = {"it": shown.it, "slides": shown}
        yield _part("marquee", (shown.key, len(field.ranked)), context.copy)
        yield _part("slides", shown.key, context.copy)


def evening(edition: Edition, reader: Reader) -> Iterator[Part]:
    """Give the live parts of the admin's page from which a tournament is run."""
    operator = edition.for_each(_operators).get(reader.player_id)
    if operator and (field := edition.once(_field, reader.subject)):
        with translation.override(reader.language):
            shown = Evening(field, operator, reader.page_number, edition.now)
            keys = {"desk": shown.desk_key, "entrants": shown.entrants_key}
        for name, key in keys.items():
            yield Part(name, key, f"admin/tournaments/{name}.html", lambda: {"evening": shown})


def listing(edition: Edition, reader: Reader) -> Iterator[Part]:
    def key_of(found: list[Situation]) -> Hashable:
        return tuple((it.own_key, it.field.remaining) for it in found)

    entered = edition.for_each(pages.recent_fields, edition.now).get(reader.player_id or 0, [])
    own = [Situation(field, reader.player_id, edition.now) for field in entered]
    upcoming = [_judged(edition, reader, field) for field in edition.once(pages.upcoming_fields)]
    running = [Situation(field, None, edition.now) for field in edition.once(pages.running_fields)]
    past = edition.once(pages.past_results, reader.page_number)
    yield _part("own", key_of(own), lambda: {"own": own})
    yield _part("upcoming", key_of(upcoming), lambda: {"upcoming": upcoming})
    yield _part("running", key_of(running), lambda: {"running": running})
    yield _part("past", (past.number, past.paginator.count), lambda: {"page_obj": past})


def _part(name: str, key: Hashable, context: Callable[[], Mapping[str, object]]) -> Part:
    return Part(name, key, "tournaments/parts/live.html", lambda: {**context(), "part": name})


def _judged(edition: Edition, reader: Reader, field: Field) -> Situation:
    claim = claim_of(edition, reader)
    return Situation(field, reader.player_id, edition.now).judge(
        player_of(edition, reader), is_in_a_tournament=bool(claim and claim.tournament_id)
    )


def _operators(ids: Collection[int]) -> dict[int | None, Player]:
    staff = Player.objects.filter(pk__in=ids, is_staff=True)
    return {each.pk: each for each in staff if each.has_perm("tournaments.view_tournament")}


def _field(slug: str) -> Field | None:
    return next(iter(Field.of_each(Tournament.objects.filter(slug=slug))), None)


def _slides(field: Field, now: datetime, language: str) -> projector.Slides:
    with translation.override(language):
        return projector.Slides(field, now)


def _sheet(field: Field, page_number: str, now: datetime, language: str) -> scoreboard.Sheet:
    with translation.override(language):  # for the bots' names
        return scoreboard.Sheet(field, page_number, now)


TOPICS = {
    "panel": panel,
    "standings": standings,
    "projector": slides,
    "evening": evening,
    "tournaments": listing,
}
