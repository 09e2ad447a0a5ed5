"""Checks that programs are marked, have owners, and have sat only where they may."""

from collections.abc import Iterator
from datetime import datetime

from accounts import nicknames
from accounts.models import Player
from game.audit.checks import Check, Rows
from game.hands import venues
from game.hands.models import HandSeat


def checks(since: datetime | None) -> Iterator[Check]:
    yield Check("Programs", Rows(Player.objects.programs(), 20), findings)


def findings(ids: list[int]) -> Iterator[str]:
    living = Player.objects.filter(pk__in=ids, deleted_at=None).select_related("owner", "program")
    for player in living.order_by("pk"):
        who, owner = f"Program {player.pk}", player.owner
        assert owner
        if not owner.is_active or owner.is_program or not hasattr(player, "program"):
            yield f"{who} has no owner, or no account as a program."
        elif player.nickname != nicknames.of_program(player.nickname, owner.nickname):
            yield f"{who} is not marked as a program of player {owner.pk}."
        if player.has_usable_password():
            yield f"{who} has a password."
    astray = HandSeat.objects.filter(
        player__in=ids, hand__venue__in=venues.where(seats_programs=False)
    )
    for pk, slug in astray.values_list("player", "hand__slug"):
        yield f"Program {pk} sat in hand {slug}, which is for people."
