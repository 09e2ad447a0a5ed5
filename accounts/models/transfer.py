from typing import Any, NoReturn, TypeVar

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models.player import Player

Row = TypeVar("Row", bound=models.Model)


class Reason(models.TextChoices):
    GRANT = "grant", pgettext_lazy("ledger", "Starting coins")
    RELIEF = "relief", pgettext_lazy("ledger", "Relief")
    HAND = "hand", pgettext_lazy("ledger", "Hand")
    TASK = "task", pgettext_lazy("ledger", "Task reward")
    SIGN_IN = "sign_in", pgettext_lazy("ledger", "Daily sign-in")
    PET = "pet", pgettext_lazy("ledger", "Pet adoption")
    FEE = "fee", pgettext_lazy("ledger", "Entry fee")
    REFUND = "refund", pgettext_lazy("ledger", "Refund")
    PRIZE = "prize", pgettext_lazy("ledger", "Prize")
    ADJUSTMENT = "adjustment", pgettext_lazy("ledger", "Adjustment")
    EXPIRY = "expiry", pgettext_lazy("ledger", "Account closed")


def _side_is_whole(side: str) -> Q:
    """Require a balance on a player's side, and none on the house's."""
    house = Q(**{f"{side}__isnull": True, f"{side}_balance__isnull": True})
    return house | Q(**{f"{side}__isnull": False, f"{side}_balance__isnull": False})


class AppendOnlyError(TypeError):
    def __init__(self) -> None:
        super().__init__("These rows are never changed or deleted: a correction is a new row.")


class AppendOnlyQuerySet(models.QuerySet[Row]):
    def update(self, **values: Any) -> NoReturn:
        raise AppendOnlyError

    def delete(self) -> NoReturn:
        raise AppendOnlyError

    def bulk_create(self, objs: Any, **options: Any) -> list[Row]:  # type: ignore[override]
        if options.get("update_conflicts"):
            raise AppendOnlyError
        return super().bulk_create(objs, **options)


class Transfer(models.Model):
    """One movement of coins, never changed or removed. A side with no player is the house."""

    source = models.ForeignKey(
        Player,
        models.PROTECT,
        null=True,
        db_index=False,
        related_name="transfers_out",
        verbose_name=_("payer"),
    )
    target = models.ForeignKey(
        Player,
        models.PROTECT,
        null=True,
        db_index=False,
        related_name="transfers_in",
        verbose_name=_("payee"),
    )
    amount = models.BigIntegerField(_("amount"))
    source_balance = models.PositiveBigIntegerField(_("payer's balance after"), null=True)
    target_balance = models.PositiveBigIntegerField(_("payee's balance after"), null=True)
    reason = models.CharField(_("reason"), max_length=16, choices=Reason)
    key = models.CharField(_("idempotency key"), max_length=128)
    reference = models.CharField(_("reference"), max_length=64, blank=True)
    note = models.CharField(_("note"), max_length=200, blank=True)
    made_by = models.ForeignKey(
        Player,
        models.PROTECT,
        null=True,
        db_index=False,
        related_name="+",
        verbose_name=_("operator"),
    )
    created_at = models.DateTimeField(_("time"))

    objects = AppendOnlyQuerySet.as_manager()

    class Meta:
        verbose_name = _("ledger row")
        verbose_name_plural = _("ledger rows")
        default_permissions = ["view"]
        constraints = [
            models.UniqueConstraint(fields=["key"], name="transfer_key_once"),
            models.CheckConstraint(condition=Q(amount__gt=0), name="transfer_positive"),
            models.CheckConstraint(
                condition=Q(source__isnull=True, target__isnull=False)
                | Q(source__isnull=False, target__isnull=True)
                | Q(source__isnull=False, target__isnull=False) & ~Q(source=F("target")),
                name="transfer_two_sides",
            ),
            models.CheckConstraint(
                condition=_side_is_whole("source") & _side_is_whole("target"),
                name="transfer_has_balances",
            ),
        ]
        indexes = [
            models.Index(fields=["source", "id"], name="transfers_by_source"),
            models.Index(fields=["target", "id"], name="transfers_by_target"),
            models.Index(fields=["reference"], name="transfers_by_reference"),
        ]

    def __str__(self) -> str:
        return self.key

    def save(self, **options: Any) -> None:
        if not self._state.adding:
            raise AppendOnlyError
        super().save(**{**options, "force_insert": True})

    def delete(self, *args: Any, **options: Any) -> NoReturn:
        raise AppendOnlyError
