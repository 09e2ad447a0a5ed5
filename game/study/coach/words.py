"""The coach's findings, in a player's language."""

from typing import NamedTuple

from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from game import wording
from game.engine import View
from game.engine.cards import RANK_OF
from game.study.coach.reasons import Fault, Reason


class Kind(NamedTuple):
    name: StrOrPromise
    lesson: str | None = None  # the one that teaches it


FAULTS = {
    Fault.MISSED_WAY_OUT: Kind(_("Missing the way out"), "combinations"),
    Fault.LAST_CARDS: Kind(_("Playing into an opponent's last cards"), "blocking"),
    Fault.LET_ENEMY_LEAD: Kind(_("Passing when an opponent is nearly out"), "blocking"),
    Fault.PARTNERS_TRICK: Kind(_("Beating your partner"), "partner"),
    Fault.PARTNERS_LAST_CARD: Kind(_("Not feeding your partner"), "partner"),
    Fault.MISSED_SURE_WIN: Kind(_("Missing a sure win"), "counting"),
    Fault.SPLIT_BOMB: Kind(_("Splitting a bomb"), "bombs"),
    Fault.EARLY_BOMB: Kind(_("Bombing too soon"), "bombs"),
    Fault.BROKE_CHAIN: Kind(_("Breaking a straight or a chain"), "combinations"),
    Fault.SPLIT_SET: Kind(_("Splitting a pair or a trio")),
    Fault.LOW_BLOCK: Kind(_("Not blocking the landlord"), "blocking"),
    Fault.OVERSPENT: Kind(_("Playing higher than needed"), "beating"),
    Fault.SPENT_HIGH: Kind(_("Spending high cards too soon"), "beating"),
    Fault.GAVE_UP_LEAD: Kind(_("Giving up the lead"), "counting"),
    Fault.MORE_PLAYS: Kind(_("Splitting the hand badly"), "combinations"),
    Fault.PASSED: Kind(_("Passing too readily")),
    Fault.SPENT_WILD: Kind(_("Spending wild cards too soon"), "wild"),
    Fault.HIGH_WINGS: Kind(_("Attaching the wrong cards"), "combinations"),
    Fault.MISSED_RIDE: Kind(_("Not shedding cards on your partner's play"), "partner"),
    Fault.LED_HIGH: Kind(_("Leading too high")),
    Fault.EASY_TO_BEAT: Kind(_("Playing too low")),
    Fault.NO_WAY_BACK: Kind(_("Leading what you cannot win back")),
    Fault.KEPT_LOW: Kind(_("Being left with low cards")),
    Fault.FEWER_CARDS: Kind(_("Shedding cards too slowly"), "combinations"),
    Fault.KEPT_BOSS: Kind(_("Not taking the trick with a top play"), "counting"),
    Fault.TOO_BOLD: Kind(_("Bidding or raising too boldly"), "bidding"),
    Fault.TOO_TIMID: Kind(_("Bidding or raising too timidly"), "bidding"),
}
_SENTENCES = {
    Fault.MISSED_WAY_OUT: _("You could have played all your cards, and won."),
    Fault.PARTNERS_TRICK: _("That was your partner's trick."),
    Fault.PARTNERS_LAST_CARD: _(
        "Your partner played next and had one card left. A low single could have let it out."
    ),
    Fault.MISSED_SURE_WIN: _(
        "By the cards that you had seen, you could have kept the lead until your last play."
    ),
    Fault.SPLIT_BOMB: _("It split your bomb: %(cards)s."),
    Fault.BROKE_CHAIN: _("It broke your chain: %(cards)s."),
    Fault.SPLIT_SET: _(
        "It split your %(cards)s, and left you more plays to make than the better move."
    ),
    Fault.LOW_BLOCK: _("The landlord played next, and had only a low play to beat."),
    Fault.OVERSPENT: _("A lower play would have beaten it too."),
    Fault.GAVE_UP_LEAD: _(
        "By the cards that you had seen, the other side might beat this, but not the better move."
    ),
    Fault.MORE_PLAYS: _("It left you needing more plays to go out."),
    Fault.PASSED: _("You could have beaten the other side's play, and let it stand."),
    Fault.SPENT_WILD: _("It spent a wild card, which the better move keeps."),
    Fault.HIGH_WINGS: _("It took your %(cards)s along, where lower cards would do."),
    Fault.MISSED_RIDE: _("You could have shed your %(cards)s on your partner's play."),
    Fault.LED_HIGH: _("You had a lower play of that kind to lead first."),
    Fault.EASY_TO_BEAT: _(
        "Some of the cards that you had not seen beat this, but not the better move."
    ),
    Fault.NO_WAY_BACK: _(
        "You had nothing higher of that kind to win the lead back. After the better move you had."
    ),
    Fault.KEPT_BOSS: _(
        "By the cards that you had seen, the other side would need a bomb to beat the better move."
    ),
    Fault.KEPT_LOW: _("It left you with your %(cards)s, which the better move sheds."),
    Fault.LAST_CARDS: _("%(enemy)s had one card left, which could have beaten that single."),
    Fault.LET_ENEMY_LEAD: ngettext_lazy(
        "%(enemy)s had only %(count)d card left after that play, and you let it stand.",
        "%(enemy)s had only %(count)d cards left after that play, and you let it stand.",
        "count",
    ),
    Fault.EARLY_BOMB: ngettext_lazy(
        "It spent a bomb and raised the stake, while you still had %(count)d card to play.",
        "It spent a bomb and raised the stake, while you still had %(count)d cards to play.",
        "count",
    ),
    Fault.SPENT_HIGH: ngettext_lazy(
        "It spent your %(cards)s, while you still had %(count)d card to play.",
        "It spent your %(cards)s, while you still had %(count)d cards to play.",
        "count",
    ),
    Fault.FEWER_CARDS: ngettext_lazy(
        "The better move sheds %(count)d more card.",
        "The better move sheds %(count)d more cards.",
        "count",
    ),
}
# The usual words take it that a farmer must play every card.
_CONCEDED_TO_FARMER = {
    Fault.MISSED_WAY_OUT: _("With the cards conceded to you, one play would have won."),
}
_CONCEDED_BY_LANDLORD = {
    Fault.LAST_CARDS: _("With the cards conceded, the farmer had only to beat that play to win."),
    Fault.LET_ENEMY_LEAD: ngettext_lazy(
        "The farmer had only %(count)d card to go after that play, and you let it stand.",
        "The farmer had only %(count)d cards to go after that play, and you let it stand.",
        "count",
    ),
}


def sentence(reason: Reason, view: View) -> str:
    """Word a reason for the player whose view it was."""
    ranks = sorted(RANK_OF[card] for card in reason.cards)
    cards = " ".join(map(wording.rank_name, ranks))
    return _form(reason, view) % {"cards": cards, "count": reason.left, "enemy": _enemy(view)}


def _enemy(view: View) -> str:
    if view.seat != view.landlord:
        return gettext("The landlord")
    return gettext("A farmer") if len(view.rules.seats) > 2 else gettext("The farmer")


def _form(reason: Reason, view: View) -> StrOrPromise:
    conceded = _CONCEDED_BY_LANDLORD if view.seat == view.landlord else _CONCEDED_TO_FARMER
    if view.conceded and reason.fault in conceded:
        return conceded[reason.fault]
    if reason.fault is Fault.LAST_CARDS and reason.left > 1:
        return _("%(enemy)s had two cards left, which could have been a higher pair.")
    if reason.fault is Fault.SPLIT_SET and not reason.plays:
        return _("It split your %(cards)s, and left you as many plays to make as before.")
    is_straight = len({RANK_OF[card] for card in reason.cards}) == len(reason.cards)
    if reason.fault is Fault.BROKE_CHAIN and is_straight:
        return _("It broke your straight: %(cards)s.")
    return _SENTENCES[reason.fault]
