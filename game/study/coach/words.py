"""The coach's findings, in a player's language."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from game import wording
from game.engine import View
from game.engine.cards import RANK_OF
from game.study.coach.reasons import Fault, Reason

FAULTS = {
    Fault.MISSED_WAY_OUT: gettext_lazy("Missing the way out"),
    Fault.LAST_CARDS: gettext_lazy("Playing into an opponent's last cards"),
    Fault.LET_ENEMY_LEAD: gettext_lazy("Passing when an opponent is nearly out"),
    Fault.PARTNERS_TRICK: gettext_lazy("Beating your partner"),
    Fault.PARTNERS_LAST_CARD: gettext_lazy("Not feeding your partner"),
    Fault.MISSED_SURE_WIN: gettext_lazy("Missing a sure win"),
    Fault.SPLIT_BOMB: gettext_lazy("Splitting a bomb"),
    Fault.EARLY_BOMB: gettext_lazy("Bombing too soon"),
    Fault.BROKE_CHAIN: gettext_lazy("Breaking a straight or a chain"),
    Fault.SPLIT_SET: gettext_lazy("Splitting a pair or a trio"),
    Fault.LOW_BLOCK: gettext_lazy("Not blocking the landlord"),
    Fault.OVERSPENT: gettext_lazy("Playing higher than needed"),
    Fault.SPENT_HIGH: gettext_lazy("Spending high cards too soon"),
    Fault.GAVE_UP_LEAD: gettext_lazy("Giving up the lead"),
    Fault.MORE_PLAYS: gettext_lazy("Splitting the hand badly"),
    Fault.PASSED: gettext_lazy("Passing too readily"),
    Fault.SPENT_WILD: gettext_lazy("Spending wild cards too soon"),
    Fault.HIGH_WINGS: gettext_lazy("Attaching the wrong cards"),
    Fault.MISSED_RIDE: gettext_lazy("Not shedding cards on your partner's play"),
    Fault.LED_HIGH: gettext_lazy("Leading too high"),
    Fault.EASY_TO_BEAT: gettext_lazy("Playing too low"),
    Fault.NO_WAY_BACK: gettext_lazy("Leading what you cannot win back"),
    Fault.KEPT_LOW: gettext_lazy("Being left with low cards"),
    Fault.FEWER_CARDS: gettext_lazy("Shedding cards too slowly"),
    Fault.KEPT_BOSS: gettext_lazy("Not taking the trick with a top play"),
    Fault.TOO_BOLD: gettext_lazy("Bidding or raising too boldly"),
    Fault.TOO_TIMID: gettext_lazy("Bidding or raising too timidly"),
}
# The lesson that teaches each, where one does.
LESSONS = {
    Fault.MISSED_WAY_OUT: "combinations",
    Fault.LAST_CARDS: "blocking",
    Fault.LET_ENEMY_LEAD: "blocking",
    Fault.PARTNERS_TRICK: "partner",
    Fault.PARTNERS_LAST_CARD: "partner",
    Fault.MISSED_SURE_WIN: "counting",
    Fault.SPLIT_BOMB: "bombs",
    Fault.EARLY_BOMB: "bombs",
    Fault.BROKE_CHAIN: "combinations",
    Fault.LOW_BLOCK: "blocking",
    Fault.OVERSPENT: "beating",
    Fault.SPENT_HIGH: "beating",
    Fault.GAVE_UP_LEAD: "counting",
    Fault.MORE_PLAYS: "combinations",
    Fault.SPENT_WILD: "wild",
    Fault.HIGH_WINGS: "combinations",
    Fault.MISSED_RIDE: "partner",
    Fault.FEWER_CARDS: "combinations",
    Fault.KEPT_BOSS: "counting",
    Fault.TOO_BOLD: "bidding",
    Fault.TOO_TIMID: "bidding",
}
_PLAIN = {
    Fault.MISSED_WAY_OUT: gettext_lazy("You could have played all your cards, and won."),
    Fault.PARTNERS_TRICK: gettext_lazy("That was your partner's trick."),
    Fault.PARTNERS_LAST_CARD: gettext_lazy(
        "Your partner played next and had one card left. A low single could have let it out."
    ),
    Fault.MISSED_SURE_WIN: gettext_lazy(
        "By the cards that you had seen, you could have kept the lead until your last play."
    ),
    Fault.SPLIT_BOMB: gettext_lazy("It split your bomb: %(cards)s."),
    Fault.BROKE_CHAIN: gettext_lazy("It broke your chain: %(cards)s."),
    Fault.SPLIT_SET: gettext_lazy(
        "It split your %(cards)s, and left you more plays to make than the better move."
    ),
    Fault.LOW_BLOCK: gettext_lazy("The landlord played next, and had only a low play to beat."),
    Fault.OVERSPENT: gettext_lazy("A lower play would have beaten it too."),
    Fault.GAVE_UP_LEAD: gettext_lazy(
        "By the cards that you had seen, the other side might beat this, but not the better move."
    ),
    Fault.MORE_PLAYS: gettext_lazy("It left you needing more plays to go out."),
    Fault.PASSED: gettext_lazy("You could have beaten the other side's play, and let it stand."),
    Fault.SPENT_WILD: gettext_lazy("It spent a wild card, which the better move keeps."),
    Fault.HIGH_WINGS: gettext_lazy("It took your %(cards)s along, where lower cards would do."),
    Fault.MISSED_RIDE: gettext_lazy("You could have shed your %(cards)s on your partner's play."),
    Fault.LED_HIGH: gettext_lazy("You had a lower play of that kind to lead first."),
    Fault.EASY_TO_BEAT: gettext_lazy(
        "Some of the cards that you had not seen beat this, but not the better move."
    ),
    Fault.NO_WAY_BACK: gettext_lazy(
        "You had nothing higher of that kind to win the lead back. After the better move you had."
    ),
    Fault.KEPT_BOSS: gettext_lazy(
        "By the cards that you had seen, the other side would need a bomb to beat the better move."
    ),
    Fault.KEPT_LOW: gettext_lazy("It left you with your %(cards)s, which the better move sheds."),
}


def sentence(reason: Reason, view: View) -> str:
    """Word a reason for the player whose view it was."""
    ranks = sorted(RANK_OF[card] for card in reason.cards)
    values = {
        "cards": " ".join(map(wording.rank_name, ranks)),
        "count": reason.left,
        "enemy": _enemy(view),
    }
    form = _form_with_concession(reason, view) if view.conceded else ""
    return (form or _form(reason, is_straight=len(set(ranks)) == len(ranks))) % values


def _enemy(view: View) -> str:
    if view.seat != view.landlord:
        return _("The landlord")
    return _("A farmer") if len(view.rules.seats) > 2 else _("The farmer")


def _form_with_concession(reason: Reason, view: View) -> str:
    """Find other words where the usual ones take it that a farmer must play every card."""
    if view.seat != view.landlord:
        is_way_out = reason.fault is Fault.MISSED_WAY_OUT
        return _("With the cards conceded to you, one play would have won.") if is_way_out else ""
    if reason.fault is Fault.LAST_CARDS:
        return _("With the cards conceded, the farmer had only to beat that play to win.")
    if reason.fault is Fault.LET_ENEMY_LEAD:
        return ngettext(
            "The farmer had only %(count)d card to go after that play, and you let it stand.",
            "The farmer had only %(count)d cards to go after that play, and you let it stand.",
            reason.left,
        )
    return ""


def _form(reason: Reason, *, is_straight: bool) -> str:
    if reason.fault is Fault.LAST_CARDS and reason.left == 1:
        return _("%(enemy)s had one card left, which could have beaten that single.")
    if reason.fault is Fault.LAST_CARDS:
        return _("%(enemy)s had two cards left, which could have been a higher pair.")
    if reason.fault is Fault.LET_ENEMY_LEAD:
        return ngettext(
            "%(enemy)s had only %(count)d card left after that play, and you let it stand.",
            "%(enemy)s had only %(count)d cards left after that play, and you let it stand.",
            reason.left,
        )
    if reason.fault is Fault.EARLY_BOMB:
        return ngettext(
            "It spent a bomb and raised the stake, while you still had %(count)d card to play.",
            "It spent a bomb and raised the stake, while you still had %(count)d cards to play.",
            reason.left,
        )
    if reason.fault is Fault.SPENT_HIGH:
        return ngettext(
            "It spent your %(cards)s, while you still had %(count)d card to play.",
            "It spent your %(cards)s, while you still had %(count)d cards to play.",
            reason.left,
        )
    if reason.fault is Fault.FEWER_CARDS:
        return ngettext(
            "The better move sheds %(count)d more card.",
            "The better move sheds %(count)d more cards.",
            reason.left,
        )
    if reason.fault is Fault.SPLIT_SET and not reason.plays:
        return _("It split your %(cards)s, and left you as many plays to make as before.")
    if reason.fault is Fault.BROKE_CHAIN and is_straight:
        return _("It broke your straight: %(cards)s.")
    return str(_PLAIN[reason.fault])
