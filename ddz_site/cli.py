"""The `ddz` command: every Django management command, with set-up faults in one line."""

import argparse
import gc
import os
import sys
from contextlib import suppress
from gettext import gettext as _
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured

from ddz_site import __version__

# These need no site, so they run before Django is set up and leave the data folder alone.
# Each module has `add_arguments(parser)` and `run(options) -> exit code`.
STANDALONE_COMMANDS: dict[str, str] = {
    "arena": "game.arena.command",
    "connect": "game.arena.connect",
    "puzzles": "game.study.puzzles.command",
    "referee": "game.records.referee",
    "solve": "game.solver.command",
    "train": "game.bots.training.command",
}
_INTERRUPTED, _PIPE_CLOSED = 130, 141  # as a shell reports SIGINT and SIGPIPE


def main() -> None:
    if "--version" in sys.argv or sys.argv[1:] == ["version"]:
        print(f"ddz {__version__}")
        return
    if len(sys.argv) == 3 and sys.argv[1] == "help" and sys.argv[2] in STANDALONE_COMMANDS:
        sys.exit(run_standalone(sys.argv[2], ["--help"]))
    if len(sys.argv) > 1 and sys.argv[1] in STANDALONE_COMMANDS:
        sys.exit(run_standalone(sys.argv[1], sys.argv[2:]))
    gc.set_threshold(50_000)  # loading and migrating make many objects, and little garbage
    if sys.argv[1:2] == ["serve"]:
        gc.disable()  # it would take a sixth of the start; then serving.garbage takes over
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ddz_site.settings")
    os.umask(0o077)  # a new database is private from its first moment
    from django.conf import settings

    if sys.argv[1:] in ([], ["help"], ["--help"], ["-h"]):
        with suppress(ImproperlyConfigured):
            settings.INSTALLED_APPS  # noqa: B018  the settings load the translations
        print(_overview())
        return
    from django.core.management import execute_from_command_line
    from django.db import OperationalError

    try:
        settings.INSTALLED_APPS  # noqa: B018  Django would hide a failure to load them
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as fault:
        sys.exit(f"ddz: {fault}")
    except OperationalError as fault:
        if "--traceback" in sys.argv:
            raise
        from ddz_site.preparation import unusable_database

        sys.exit(f"ddz: {unusable_database(fault)}")
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)


def commands() -> dict[str, str]:
    return {
        "serve": _("start the site"),
        "createsuperuser": _("make an account for the admin"),
        "backup": _("copy the site to a file or a folder"),
        "restore": _("put a backup into a new site"),
        "audit": _("check every coin and every hand"),
        "export": _("write the public hands as records"),
        "referee": _("judge hand records"),
        "solve": _("find the winning moves of an ending"),
        "puzzles": _("print the puzzles that come with the site"),
        "arena": _("play bots against each other"),
        "connect": _("play your own bot on a site"),
        "train": _("train the master bot"),
    }


def _overview() -> str:
    return "\n".join(
        [
            _("Dou Dizhu %(version)s. Usage: ddz COMMAND") % {"version": __version__},
            "",
            *(f"  {name:<17}{line}" for name, line in commands().items()),
            "",
            _("For a command's options: ddz COMMAND --help"),
        ]
    )


def run_standalone(name: str, arguments: list[str]) -> int:
    command = import_module(STANDALONE_COMMANDS[name])
    parser = argparse.ArgumentParser(prog=f"ddz {name}", description=command.__doc__)
    command.add_arguments(parser)
    try:
        exit_code: int = command.run(parser.parse_args(arguments))
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain of the same pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except KeyboardInterrupt:
        return _INTERRUPTED
    return exit_code
