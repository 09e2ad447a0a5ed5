import getpass
import gettext
import sys
from itertools import chain
from typing import Any

from django.conf import settings
from django.contrib.auth.management.commands import createsuperuser
from django.core.management import CommandError, call_command
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts import defaults
from accounts.auth import registration
from accounts.auth.forms import RegisterForm
from accounts.models import Player


class Command(createsuperuser.Command):
    """Django's command, in the terminal's language, and before the site is served or upgraded."""

    help = "Make an operator who may do everything in the admin."

    def execute(self, *args: Any, **options: Any) -> None:
        if not defaults.is_fully_migrated():
            call_command("migrate", verbosity=0)
        is_chinese = gettext.find("django", settings.LOCALE_PATHS[0])
        with translation.override("zh-hans" if is_chinese else "en"):
            super().execute(*args, **options)

    def handle(self, *args: Any, **options: Any) -> None:
        if not options["interactive"]:
            super().handle(*args, **options | {"verbosity": 0})
        elif sys.stdin.isatty():  # Django's own questions are always in English
            nickname = self._ask_nickname(options["nickname"])
            Player.objects.create_superuser(nickname, self._ask_password(nickname))
        else:
            raise CommandError(_("Run this in a terminal, or with --noinput."))
        made = Player.objects.filter(is_superuser=True).latest("pk")
        registration.grant_starting_coins(made, timezone.now())
        if options["verbosity"]:
            self.stdout.write(_("Done. %(name)s can log in at /admin/.") % {"name": made.nickname})

    def _ask_nickname(self, given: str | None) -> str:
        while True:
            nickname, given = (given or input(f"{_('Nickname')}: ")).strip(), None
            if faults := RegisterForm({"nickname": nickname}).errors.get("nickname"):
                self.stderr.write("\n".join(map(str, faults)))
            elif Player.objects.named(nickname).exists():
                self.stderr.write(str(registration.NicknameTaken()))
            else:
                return nickname

    def _ask_password(self, nickname: str) -> str:
        while True:
            password = getpass.getpass(f"{_('Password')}: ")
            again = getpass.getpass(f"{_('The password again')}: ")
            typed = {"nickname": nickname, "password": password, "password_again": again}
            if not (faults := RegisterForm(typed).errors):
                return password
            self.stderr.write("\n".join(map(str, chain(*faults.values()))))
