"""Asking, accepting, parting and blocking. Each change locks both players, so none can cross."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta
from enum import StrEnum

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.coins import ledger
from accounts.refusals import Refusal
from game.friends.models import AppearsOffline, Invite, Tie

MOST_FRIENDS = MOST_BLOCKS = 200
MOST_WAITING = 50  # requests from one player, and to one
REQUEST_LIFETIME = timedelta(days=30)


class Relation(StrEnum):
    """How two players stand, as one of them sees it. Being blocked never shows."""

    NONE = "none"
    ASKING = "asking"
    ASKED = "asked"
    FRIEND = "friend"
    BLOCKING = "blocking"


_OWN_RELATIONS: dict[str, Relation] = {
    Tie.Kind.ASKED: Relation.ASKING,
    Tie.Kind.FRIEND: Relation.FRIEND,
    Tie.Kind.BLOCKED: Relation.BLOCKING,
}


def relation(player_id: int, other_id: int) -> Relation:
    kinds = dict(_between(player_id, other_id).values_list("player", "kind"))
    if own := kinds.get(player_id):
        return _OWN_RELATIONS[own]
    return Relation.ASKED if kinds.get(other_id) == Tie.Kind.ASKED else Relation.NONE


def circle_of(player_id: int) -> set[int]:
    return {player_id, *_own(player_id, Tie.Kind.FRIEND).values_list("other", flat=True)}


def friendships_among(player_ids: Collection[int]) -> set[tuple[int, int]]:
    """Find the pairs of friends among these players, each both ways round."""
    among = Tie.objects.filter(kind=Tie.Kind.FRIEND, player__in=player_ids, other__in=player_ids)
    return set(among.values_list("player", "other"))


def cut_off_from(player_ids: Collection[int]) -> dict[int, set[int]]:
    """Find, for each player, whom they have blocked and who has blocked them."""
    either = Q(player__in=player_ids) | Q(other__in=player_ids)
    found: dict[int, set[int]] = defaultdict(set)
    blocks = Tie.objects.filter(either, kind=Tie.Kind.BLOCKED)
    for one, other in blocks.values_list("player", "other"):
        found[one].add(other)
        found[other].add(one)
    return found


@transaction.atomic
def ask(player_id: int, other_id: int, now: datetime) -> None:
    """Send a request. Two who ask each other become friends."""
    lock_both(player_id, other_id)
    match relation(player_id, other_id):
        case Relation.ASKED:
            _befriend(player_id, other_id, now)
        case Relation.BLOCKING:
            raise Refusal(_("You have blocked this player. Unblock them first."))
        case Relation.NONE:
            waiting = Tie.objects.filter(other=other_id, kind=Tie.Kind.ASKED)
            if _between(player_id, other_id).exists() or waiting.count() >= MOST_WAITING:
                raise Refusal(_("This player is not taking friend requests."))
            if _own(player_id, Tie.Kind.ASKED).count() >= MOST_WAITING:
                raise Refusal(_("Too many of your requests are waiting. Withdraw some first."))
            _put(player_id, other_id, Tie.Kind.ASKED, now)


@transaction.atomic
def accept(player_id: int, other_id: int, now: datetime) -> None:
    lock_both(player_id, other_id)
    found = relation(player_id, other_id)
    if found is Relation.ASKED:
        _befriend(player_id, other_id, now)
    elif found is not Relation.FRIEND:
        raise Refusal(_("That request is no longer open."))


@transaction.atomic
def drop_request(player_id: int, other_id: int) -> None:
    """Withdraw or decline a request. A late click ends no friendship."""
    lock_both(player_id, other_id)
    _between(player_id, other_id).filter(kind=Tie.Kind.ASKED).delete()


@transaction.atomic
def unfriend(player_id: int, other_id: int) -> None:
    lock_both(player_id, other_id)
    _between(player_id, other_id).filter(kind=Tie.Kind.FRIEND).delete()
    _drop_invites(player_id, other_id)


@transaction.atomic
def block(player_id: int, other_id: int, now: datetime) -> None:
    lock_both(player_id, other_id)
    if _own(player_id, Tie.Kind.BLOCKED).exclude(other=other_id).count() >= MOST_BLOCKS:
        raise Refusal(_("You have blocked too many players. Unblock one first."))
    _between(player_id, other_id).exclude(kind=Tie.Kind.BLOCKED).delete()
    _drop_invites(player_id, other_id)
    _put(player_id, other_id, Tie.Kind.BLOCKED, now)


def unblock(player_id: int, other_id: int) -> None:
    _own(player_id, Tie.Kind.BLOCKED).filter(other=other_id).delete()


@transaction.atomic
def appear_offline(player_id: int, is_on: bool) -> None:
    ledger.lock_open_account(player_id)
    if is_on:
        AppearsOffline.objects.get_or_create(player_id=player_id)
    else:
        AppearsOffline.objects.filter(pk=player_id).delete()


def clear_old_requests(now: datetime) -> None:
    Tie.objects.filter(kind=Tie.Kind.ASKED, made_at__lte=now - REQUEST_LIFETIME).delete()


def lock_both(player_id: int, other_id: int) -> None:
    if player_id == other_id:
        raise Refusal(_("That is you."))
    both = ledger.lock_players([player_id, other_id]).values()
    if not all(each.is_active for each in both):
        raise Refusal(_("This account has been deleted."))
    if any(each.is_program for each in both):
        raise Refusal(_("That is for people, and this is a program."))


def _befriend(player_id: int, other_id: int, now: datetime) -> None:
    if _own(player_id, Tie.Kind.FRIEND).count() >= MOST_FRIENDS:
        raise Refusal(_("Your list of friends is full."))
    if _own(other_id, Tie.Kind.FRIEND).count() >= MOST_FRIENDS:
        raise Refusal(_("This player's list of friends is full."))
    _put(player_id, other_id, Tie.Kind.FRIEND, now)
    _put(other_id, player_id, Tie.Kind.FRIEND, now)


def _put(player_id: int, other_id: int, kind: Tie.Kind, now: datetime) -> None:
    Tie.objects.update_or_create(
        player_id=player_id, other_id=other_id, defaults={"kind": kind, "made_at": now}
    )


def _drop_invites(one: int, other: int) -> None:
    Invite.objects.filter(sender__in=[one, other], recipient__in=[one, other]).delete()


def _own(player_id: int, kind: Tie.Kind) -> QuerySet[Tie]:
    return Tie.objects.filter(player=player_id, kind=kind)


def _between(one: int, other: int) -> QuerySet[Tie]:
    return Tie.objects.filter(player__in=[one, other], other__in=[one, other])
