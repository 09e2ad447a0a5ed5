"""Ranked hands were counted as tournament hands. Moves them, and takes back no reward."""

from typing import Any

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import Count, F, Q

ROLES = ("landlord", "farmer")


def move_ranked_hands(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    def rows(app: str, model: str) -> Any:
        return apps.get_model(app, model).objects.using(schema_editor.connection.alias)

    seats = rows("game", "HandSeat").filter(hand__venue="ranked", hand__status="finished")
    players = set(seats.filter(player__career__isnull=False).values_list("player", flat=True))
    for player in players:
        career = rows("game", "Career").filter(player=player)
        results = career.values_list("results", flat=True).get()
        if "tournament" not in results:  # damaged, which the audit will say
            continue
        ranked, rest = results.setdefault("ranked", {}), results["tournament"]
        for role in ROLES:
            own = seats.filter(player=player, is_landlord=role == "landlord")
            tally = own.aggregate(hands=Count("pk"), wins=Count("pk", filter=Q(has_won=True)))
            ranked[role] = [tally["hands"], tally["wins"]]
            rest[role] = [rest[role][0] - tally["hands"], rest[role][1] - tally["wins"]]
        if not any(rest[role][0] for role in ROLES):
            del results["tournament"]
        career.update(results=results)
        _correct_unfinished_tasks(rows("accounts", "TaskProgress").filter(player=player), rest)


def _correct_unfinished_tasks(progress: Any, in_tournaments: dict[str, list[int]]) -> None:
    """A finished task keeps its reward, whether or not it has been claimed."""
    landlord, farmer = (in_tournaments[role] for role in ROLES)
    counts = {
        "play": landlord[0] + farmer[0],
        "win": landlord[1] + farmer[1],
        "landlord_win": landlord[1],
    }
    unfinished = progress.filter(task__scope="tournament", count__lt=F("task__needed"))
    for goal, count in counts.items():
        unfinished.filter(task__goal=goal, count__gt=count).update(count=count)


class Migration(migrations.Migration):
    dependencies = [("ranked", "0002_takings_and_resets"), ("game", "0008_house_rules")]

    operations = [migrations.RunPython(move_ranked_hands)]
