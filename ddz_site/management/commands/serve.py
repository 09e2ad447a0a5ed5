from importlib import import_module
from typing import Any

from daphne.server import Server
from django.core.management import BaseCommand, CommandParser, call_command

from game.tables.live import runtime


class Command(BaseCommand):
    help = "Prepare the site and serve it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        from ddz_site.asgi import application

        reactor: Any = import_module("twisted.internet.reactor")
        call_command("migrate", verbosity=0)
        reactor.callLater(0, runtime.start)
        reactor.addSystemEventTrigger("before", "shutdown", runtime.begin_stopping)
        Server(
            application,
            endpoints=[f"tcp:port={port}:interface={host}"],
            websocket_timeout=-1,
            ping_interval=5,
            ping_timeout=8,
        ).run()
        runtime.finish_stopping()
