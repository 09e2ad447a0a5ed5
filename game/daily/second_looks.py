"""Notices when a browser shows one of an open day's ranked deals to more than one account."""

from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest

from accounts.auth import browsers
from game.daily.models import Attempt, DayDeal, Viewing


def note_viewing(request: HttpRequest, deal: DayDeal) -> None:
    browser, player_id = browsers.mark_of(request), request.user.pk
    if player_id and not (deal.is_for_guests or deal.day.is_closed):
        Viewing.objects.get_or_create(deal=deal, browser=browser, player_id=player_id)


def would_be_one(request: HttpRequest, deal: DayDeal) -> bool:
    if deal.is_for_guests or deal.day.is_closed:
        return False
    return _by_others(deal, request.user.pk).filter(browser=browsers.mark_of(request)).exists()


def has_had_one(deal: DayDeal, player_id: int | None) -> bool:
    """Say whether any browser that showed the player this deal has shown it to another account.

    Ask as the hand ends: a player can log out in the middle of it, look, and come back.
    """
    own = Viewing.objects.filter(deal=deal, player=player_id or 0)
    return _by_others(deal, player_id).filter(browser__in=own.values("browser")).exists()


def _by_others(deal: DayDeal, player_id: int | None) -> QuerySet[Viewing]:
    # Someone who sat down but was never dealt to has seen no card.
    was_dealt_to = Exists(Attempt.objects.filter(deal=deal, player=OuterRef("player")))
    return Viewing.objects.filter(was_dealt_to, deal=deal).exclude(player=player_id or 0)
