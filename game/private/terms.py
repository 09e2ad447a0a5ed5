"""A private table in a few words, for those who are asked to join it."""

from django.http import HttpRequest
from django.utils.translation import gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from game import previews
from game.engine.rules import Dealing, Mode, Rules, Wild
from game.private.live_match import match_of
from game.private.ways import HOUSE_NAME
from game.tables.options import MODES, WILDS
from game.tables.state.snapshot import Stage, Table

ALL_MODES = MODES | {Mode.TOURNAMENT.value: pgettext_lazy("rule set", "Tournament scoring")}


def so_many_hands(count: int) -> str:
    return ngettext("%(count)d hand", "%(count)d hands", count) % {"count": count}


def terms_of(table: Table) -> list[str]:
    match = match_of(table)
    return terms_in(table.setup.rules, match.hands, has_house=match.house_seat is not None)


def terms_in(rules: Rules, hands: int, *, has_house: bool = False) -> list[str]:
    terms = [
        HOUSE_NAME if has_house else "",
        ALL_MODES[rules.mode],
        WILDS[rules.wild] if rules.wild is not Wild.NONE else "",
        so_many_hands(hands) if hands else "",
        _("Four with two allowed") if rules.four_with_two else _("No four with two"),
        _("Loose wings") if rules.loose_wings else "",
        _("Clumped deal") if rules.deal is Dealing.CLUMPED else "",
        pgettext_lazy("call", "Super double") if rules.super_double else "",
        _("Challenge, follow and counter") if rules.challenge else "",
        _("Revealing") if rules.reveal else "",
    ]
    return [str(term) for term in terms if term]


def preview_of(request: HttpRequest, table: Table) -> previews.LinkPreview:
    """Describe the table for a chat app, which keeps it too long to name the free seats."""
    host = next((who for who in table.company() if who.player_id == match_of(table).host_id), None)
    if host is None or table.stage is Stage.CLOSED:
        return previews.of(request, gettext("This table has closed."), terms_of(table))
    title = gettext("%(name)s invites you to a game") % {"name": host.name}
    return previews.of(request, title, terms_of(table))
