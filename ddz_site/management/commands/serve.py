import signal
import sys
from functools import partial
from gettext import gettext as _
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser
from django.db import connection
from django.urls import reverse

from accounts.models import Player
from ddz_site import __version__, identity, preparation
from ddz_site.backups import daily, taking
from ddz_site.config import terminal
from ddz_site.serving import addresses, sharing
from ddz_site.serving.server import SiteServer
from game.tables.runtime.process import tables


class Command(BaseCommand):
    help = "Prepare the site and serve it."
    requires_system_checks: list[str] = []  # they check the code, which CI has done

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host",
            default="127.0.0.1",
            help="the address to listen on (default %(default)s); 0.0.0.0 lets other devices in",
        )
        parser.add_argument(
            "--port", type=int, default=8000, help="default %(default)s; 0 takes any free one"
        )

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        host = addresses.check(host, port)  # first, or a second start would migrate under the first
        preparation.check_redis()
        preparation.migrate()
        application = import_module("ddz_site.asgi").application  # which collects the static files
        with preparation.using_database():
            identity.adopt()
            has_admin = Player.objects.filter(is_superuser=True).exists()
            tables.heartbeat.beat(tables.now_ms())  # proves to us and /healthz that we can write
        connection.close()
        server = SiteServer(application, host, port)
        sharing.note_listening(host, server.port)
        greeting = _greeting(host, server.port, has_admin)
        _stop_when_the_terminal_closes()
        with daily.keeper.at_work():
            server.serve(when_ready=partial(self._say, greeting))
        taking.gather_into_one_file()
        self._say([_("Stopped. Unfinished hands go on at the next start.")])

    def _say(self, lines: list[str]) -> None:
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def _stop_when_the_terminal_closes() -> None:
    """Stop cleanly at a hang-up, unless nohup has asked for the site to go on."""
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *caught: signal.raise_signal(signal.SIGTERM))


def _greeting(host: str, port: int, has_admin: bool) -> list[str]:
    lines = _where(host, port)
    line = _("Version %(version)s. Its data is in %(folder)s. Ctrl-C stops it.")
    lines.append(line % {"version": __version__, "folder": settings.DATA_DIR})
    if not has_admin:
        line = _("Nobody can log in to %(path)s yet. To make an admin: %(command)s createsuperuser")
        lines.append(line % {"path": reverse("admin:index"), "command": _this_program()})
    return lines


def _where(host: str, port: int) -> list[str]:
    url = addresses.url(host, port)
    if settings.PUBLIC_URL:
        public = f"{settings.PUBLIC_URL}/"
        line = _("Dou Dizhu is at %(url)s, through a proxy to %(local)s")
        return [line % {"url": public, "local": url}, *terminal.qr_code(public, sys.stdout)]
    lines = [_("Dou Dizhu is at %(url)s") % {"url": url}]
    if others := [addresses.url(other, port) for other in addresses.for_other_devices(host)]:
        lines += [_("Phones on the same network: %(url)s") % {"url": other} for other in others]
        return lines + terminal.qr_code(others[0], sys.stdout)
    if addresses.parse(host).is_loopback:
        return [*lines, _("Only this computer can open it. To let phones in, add --host 0.0.0.0")]
    return [*lines, _("Only this computer can open it, since it is on no network.")]


def _this_program() -> str:
    """Spell this program as it would run in a terminal where no virtual environment is active."""
    is_script = sys.argv[0].endswith(".py")
    return terminal.command_line([sys.executable, sys.argv[0]] if is_script else [sys.argv[0]])
