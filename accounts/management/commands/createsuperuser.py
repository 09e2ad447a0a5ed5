from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.core.management import call_command
from django.utils import timezone

from accounts import defaults
from accounts.auth import registration
from accounts.models import Player


class Command(createsuperuser.Command):
    """Django's command, which here also works before the site has been served, or upgraded."""

    help = "Make an operator who may do everything in the admin."

    def execute(self, *args: Any, **options: Any) -> None:
        if not defaults.is_fully_migrated():
            call_command("migrate", verbosity=0)
        super().execute(*args, **options)
        made = Player.objects.filter(is_superuser=True).latest("pk")
        registration.grant_starting_coins(made, timezone.now())
