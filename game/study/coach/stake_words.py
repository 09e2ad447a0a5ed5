"""Why a bid or a raise was too bold or too timid, in a player's language."""

from collections import Counter
from collections.abc import Iterator

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from game import wording
from game.engine import Do, View
from game.engine.cards import BIG_JOKER, RANK_OF, SMALL_JOKER, TWO, is_wild
from game.engine.state import Event
from game.study.coach.reasons import Fault, Reason
from game.study.review import NO_COUNTER, Decision


def answer_name(event: Event) -> str:
    if event.do is Do.COUNTER and event.times == NO_COUNTER:
        return pgettext("call", "No counter")
    return wording.event_name(event)


def sentence(reason: Reason, decision: Decision) -> str:
    """Name what the hand held, and then what that was good for."""
    is_bold = reason.fault is Fault.TOO_BOLD
    answer = (decision.made if is_bold else decision.better).event
    if answer.do is Do.BID and is_bold:
        form = _("%(holding)s: a bid of %(points)d was too high.")
    elif answer.do is Do.BID:
        form = _("%(holding)s: it was worth a bid of %(points)d.")
    elif is_bold:
        form = _("%(holding)s: “%(answer)s” was too bold.")
    else:
        form = _("%(holding)s: it was worth saying “%(answer)s”.")
    holding = pgettext("between clauses", ", ").join(_holding(decision.view, reason))
    values = {"holding": holding, "points": answer.points, "answer": answer_name(answer)}
    return capfirst(form % values)


def _holding(view: View, reason: Reason) -> Iterator[str]:
    held = Counter(RANK_OF[card] for card in view.cards if not is_wild(card, view.wild_rank))
    if held[SMALL_JOKER] and held[BIG_JOKER]:
        yield _("both jokers")
    elif held[SMALL_JOKER] or held[BIG_JOKER]:
        yield _("the big joker") if held[BIG_JOKER] else _("the small joker")
    else:
        yield _("no joker")
    if held[TWO] == 1 and reason.fault is Fault.TOO_BOLD:
        yield _("only one 2")
    elif held[TWO]:
        yield ngettext("one 2", "%(count)d 2s", held[TWO]) % {"count": held[TWO]}
    elif view.wild_rank != TWO:
        yield _("no 2")
    if bombs := list(held.values()).count(4):
        yield ngettext("a bomb", "%(count)d bombs", bombs) % {"count": bombs}
    if wilds := len(view.cards) - held.total():
        yield ngettext("a wild card", "%(count)d wild cards", wilds) % {"count": wilds}
    if plays := reason.plays:
        yield ngettext("one play to go out", "%(count)d plays to go out", plays) % {"count": plays}
