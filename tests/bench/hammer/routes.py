"""Finds what there is to hammer by walking the URLconf, so that no list has to be kept."""

import gzip
import itertools
import json
import re
import secrets
from random import Random

from django.db import connection, transaction
from django.utils import timezone

from accounts.models import Player, ThrottleCount, Transfer
from ddz_site.serving.sockets import PROBE_PATH
from ddz_site.urls import websocket_urlpatterns
from game.daily.models import Attempt, Day
from game.hands.models import Hand, HandSeat
from game.study.lessons.course import LESSONS
from game.study.puzzles import catalogue
from game.tables.models import TableRow
from game.tournaments.models import Entry
from tests.bench import past_hands
from tests.bench.hammer.visitor import Ask
from tests.ddz_site.test_urls import routes
from tests.game.daily.support import add_results, prepare_day
from tests.support.events import open_tournament
from tests.support.players import make_player, session_of

BLANK = re.compile(r"<(?:\w+:)?(\w+)>")
QUERIES = {  # for each and below it
    "solver/": "?mine=AAKQJT99876543&theirs=22KKQJT8876543",
    "analysis/": "?mine=33345678TJJQKKAA22BR&moves=45678_P_P_33_99_P",
}
BESIDES = ["/healthz", "/no-such-page/", "/static/css/base.css", PROBE_PATH]
BESIDES += [f"/{route.pattern}" for route in websocket_urlpatterns]


class Stage:
    """A site with a past, a large day and a large tournament, and the visitor who has it all."""

    def __init__(self, site, options):
        self._site, self._is_operator = site, options.admin
        past_hands.fill(
            players=options.players,
            hands=options.hands,
            regulars_hands=options.hands,
            with_every_action=True,
        )
        field = list(Player.objects.exclude(pk=past_hands.REGULAR))
        self._player = Player.objects.get(pk=past_hands.REGULAR)
        deals = prepare_day(timezone.now())
        add_results(deals, field, Random(0))
        Attempt.objects.filter(player=field[0]).update(player=self._player)
        self._tournament = open_tournament(most_players=3 * len(field), fee=0, prizes="")
        Entry.objects.bulk_create(Entry(tournament=self._tournament, player=each) for each in field)

    @transaction.atomic
    def new_visitor(self):
        """Pass the past on to a new account, which has spent none of its share. Gives a session."""
        old, rights = self._player, dict.fromkeys(("is_staff", "is_superuser"), self._is_operator)
        self._player = new = make_player(secrets.token_hex(6), experience=1000, **rights)
        with connection.cursor() as cursor:  # the ledger's model allows no change
            for column in ("source_id", "target_id"):
                table = Transfer._meta.db_table
                cursor.execute(f"UPDATE {table} SET {column} = {new.pk} WHERE {column} = {old.pk}")
        for model in (HandSeat, Attempt):
            model.objects.filter(player=old).update(player=new)
        ThrottleCount.objects.all().delete()
        return session_of(new)

    def new_guests(self, count):
        return [session_of(make_player(secrets.token_hex(6), is_guest=True)) for _ in range(count)]

    def answer(self, ask, session):
        return self._site.request(ask.path, ask.headers(session), ask.method, ask.body)

    def asks(self, pattern):
        """Yield a GET or a POST for each route, and a POST for each button of a practice table."""
        wanted = [r for r in routes() if r.startswith("admin/") == self._is_operator]
        for route in dict.fromkeys(
            wanted + [path[1:] for path in BESIDES] * (not self._is_operator)
        ):
            if re.search(pattern, f"/{route}") and "(?P" not in route:
                yield from self._asks_at(route)

    def _asks_at(self, route):
        query = next((query for start, query in QUERIES.items() if route.startswith(start)), "")
        session, values = self.new_visitor(), self._values()
        for chosen in itertools.product(*(values.get(name, [1]) for name in BLANK.findall(route))):
            path = "/" + BLANK.sub("{}", route).format(*chosen) + query
            if (answer := self.answer(ask := Ask("GET", path), session)).status == 405:
                answer = self.answer(ask := Ask("POST", path), session)
            if answer.status != 404:
                break
        yield ask
        is_packed = answer.headers["Content-Encoding"] == "gzip"
        page = (gzip.decompress(answer.content) if is_packed else answer.content).decode("latin1")
        if at := re.search(r'data-at="([^"]+)"', page):
            for do in sorted({"hint", *re.findall(r'name="do" value="(\w+)"', page)}):
                yield Ask("POST", path, json.dumps({"do": do, "at": at[1]}), do)
        elif re.search(r'<form(?![^>]*action=)[^>]*method="post"', page):
            yield Ask("POST", path)

    def _values(self):
        """List what each kind of blank may be. The first that is found is used."""
        hand = Hand.objects.filter(seats__player=self._player, status="finished").last()
        slugs = [hand.slug, self._tournament.slug, "novice", "wins", catalogue.Grade.HARD.value]
        return {
            "slug": slugs,
            "pk": [self._player.pk],
            "object_id": [1, self._player.pk],
            "table_id": TableRow.objects.filter(hand__isnull=False).values_list("pk", flat=True)[
                :1
            ],
            "when": [Day.objects.get().date],
            "lesson": [list(LESSONS)[-1]],
            "level": ["master"],
        }
