"""Invites to a private table. Each waits for its friend on every page, for a while."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from accounts.refusals import Refusal
from game.friends import ties
from game.friends.models import Invite

LIFETIME = timedelta(minutes=10)


def standing(now: datetime) -> QuerySet[Invite]:
    """Find the invites that are still open. One lapses when its sender leaves the table."""
    return Invite.objects.filter(sent_at__gt=now - LIFETIME, sender__claim__table=F("table_id"))


def check_may_send(sender_id: int, recipient_id: int) -> None:
    if ties.relation(sender_id, recipient_id) is not ties.Relation.FRIEND:
        raise Refusal(_("You can invite only your friends. Send anyone else the link."))


@transaction.atomic
def send(sender_id: int, recipient_id: int, table_id: str, now: datetime) -> None:
    ties.lock_both(sender_id, recipient_id)
    check_may_send(sender_id, recipient_id)
    Invite.objects.update_or_create(
        sender_id=sender_id,
        recipient_id=recipient_id,
        defaults={"table_id": table_id, "sent_at": now},
    )


def close(recipient_id: int, table_id: str) -> None:
    """Drop the invites to a table at which the recipient has sat down, or has declined to."""
    Invite.objects.filter(recipient=recipient_id, table_id=table_id).delete()


def clear_lapsed(now: datetime) -> None:
    Invite.objects.filter(sent_at__lte=now - LIFETIME).delete()
