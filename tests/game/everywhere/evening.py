"""One player's evening, on a site that does by itself what a running process does."""

import re

from django.utils import timezone

from accounts import moderation
from accounts.club import members
from accounts.models import Player
from game.engine import Action, Do, Phase
from game.private.live_match import match_of
from game.tables.models import Claim
from game.tables.play import moves
from game.tables.runtime import process, upkeep
from game.tables.state import store
from game.tables.state.snapshot import Stage
from game.tournaments.models import Tournament
from game.wiring import JOBS
from tests.game.tables.world import Seated
from tests.support.club import set_site
from tests.support.news import words
from tests.support.players import client_of, make_player

OFTEN = [job for job in JOBS if job.every_ms and job.every_ms <= 2000 and not job.is_slow]
MAINTENANCE = "/admin/club/maintenance/1/change/"
STEP_MS = 2000
# What any page may carry, and so is no answer to what the player has just done.
ON_EVERY_PAGE = re.compile(r'<aside id="site-notices".*?</aside>|<p class="if-maint.*?</p>', re.S)


class Evening:
    def __init__(self, world, monkeypatch, *, is_guest):
        self.world, self.monkeypatch = world, monkeypatch
        Tournament.objects.all().delete()  # a new site's own
        world.tables.heartbeat._own.healthy_since_ms = 0  # or a start is put off for an outage
        world.servers[0].beat()
        self.player = make_player(is_guest=is_guest, experience=100)
        self.operator = make_player(is_staff=True, is_superuser=True)
        self.browser = client_of(self.player)
        self.is_turned_away = False  # and so has no socket

    @property
    def table(self):
        claim = Claim.objects.filter(pk=self.player.pk).first()
        return store.load(claim.table_id) if claim and claim.table_id else None

    @property
    def has_a_place(self):
        signed_up = self.player.entries.filter(withdrawal="", tournament__ended_at=None)
        return Claim.objects.filter(pk=self.player.pk).exists() or signed_up.exists()

    @property
    def hands(self):
        return list(self.player.hand_seats.values_list("hand__venue", "hand__status"))

    @property
    def coins(self):
        return Player.objects.get(pk=self.player.pk).coins

    def reads(self, page):
        """The words of a response, or of the page that is loaded from a path."""
        page = self.browser.get(page, follow=True) if isinstance(page, str) else page
        return words(ON_EVERY_PAGE.sub("", page.text))

    def wait_for_cards(self, seconds=80):
        """Everyone does what it takes to be dealt to. Tells whether the player was, in time."""
        self.world.empty_the_lobby()
        for _step in range(seconds * 1000 // STEP_MS):
            self.run_jobs()
            self._open_pages()
            self.world.wait(STEP_MS)
            if (table := self.table) and table.running_hand:
                return True
            if not self.has_a_place:
                break
        return False

    def settle_the_auction(self):
        """Whoever is asked takes it, so that the hand cannot be passed out."""

        def take_it(draft):
            state = draft.table.hand.state
            if state.phase is Phase.BIDDING:
                moves.perform(draft, Action(state.waiting[0], Do.BID, points=3))
            elif state.phase is Phase.CALLING:
                moves.perform(draft, Action(state.waiting[0], Do.CALL))

        self.world.tables.change(self.table.id, take_it)

    def run_jobs(self):
        upkeep.unseat_banned(self.world.tables, [self.player.pk])
        for job in OFTEN:
            job.run(self.world.tables)

    def _open_pages(self):
        for claim in Claim.objects.exclude(table=None).select_related("player"):
            if claim.pk == self.player.pk and self.is_turned_away:
                continue
            (seated := Seated(self.world, claim.player, claim.table_id)).connect()
            table = seated.table
            if table.stage is Stage.WAITING and self._is_host(table, claim.pk):
                for seat in (seat for seat, who in enumerate(table.seats) if who is None):
                    seated.send("addbot", seat=seat, level="easy")

    def _is_host(self, table, player_id):
        return table.venue == "private" and match_of(table).acting_host_id == player_id

    def ban(self):
        moderation.ban(moderation.Order(self.player.pk, self.operator, "Rude", timezone.now()))
        self._turn_away()

    def close_the_site(self):
        self._admit_the_others()
        set_site(door="code")
        self._turn_away()

    def keep_out(self):
        self.close_the_site()
        members.decide([self.player.pk], members.Status.REFUSED, self.operator, timezone.now())

    def begin_maintenance(self):
        client_of(self.operator).post(MAINTENANCE, {"note": ""})

    def end_maintenance(self):
        client_of(self.operator).post(MAINTENANCE, {"reopen": ""})

    def restart(self):
        """The process dies, and for longer than any clock there is none."""
        self.world.servers.clear()
        self.world.skip(180_000)
        tables = self.world.start_server().tables
        for name in ("heartbeat", "attendance"):
            self.monkeypatch.setattr(process.tables, name, getattr(tables, name))
        process.tables.forget_all_but(())
        self.run_jobs()
        self.world.wait(1000)  # before any page has come back

    def _admit_the_others(self):
        others = Player.objects.exclude(pk=self.player.pk).values_list("pk", flat=True)
        members.decide(list(others), members.Status.ADMITTED, self.operator, timezone.now())

    def _turn_away(self):
        self.is_turned_away = True
        if table := self.table:
            self.world.servers[0].disconnect(self.player.pk, table.id)
