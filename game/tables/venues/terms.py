"""A private table's rules in a few words, for those who are asked to join it."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext_lazy

from game.engine.rules import Mode, Wild
from game.models.room import MODES, WILDS
from game.tables.state.snapshot import Table
from game.tables.venues.private import party_of

ALL_MODES = MODES | {Mode.TOURNAMENT.value: pgettext_lazy("rule set", "Tournament scoring")}


def terms_of(table: Table) -> list[str]:
    rules, hands = table.setup.rules, party_of(table).hands
    terms = [
        ALL_MODES[rules.mode],
        WILDS[rules.wild] if rules.wild is not Wild.NONE else "",
        ngettext("%(count)d hand", "%(count)d hands", hands) % {"count": hands},
        _("Four with two allowed") if rules.four_with_two else _("No four with two"),
        _("Challenge, follow and counter") if rules.challenge else "",
        _("Revealing") if rules.reveal else "",
    ]
    return [str(term) for term in terms if term]
