import argparse
import sys
from importlib import import_module
from types import ModuleType
from typing import Any

from django.core.management import BaseCommand, CommandParser

from ddz_site.cli import STANDALONE_COMMANDS


class StandaloneCommand(BaseCommand):
    """Gives `ddz help` and `call_command` the stand-alone command that its module is named for."""

    requires_system_checks: list[str] = []

    @property
    def _module(self) -> ModuleType:
        return import_module(STANDALONE_COMMANDS[self.__module__.rpartition(".")[2]])

    def add_arguments(self, parser: CommandParser) -> None:
        parser.description = self._module.__doc__
        self._module.add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        if exit_code := self._module.run(argparse.Namespace(**options)):
            sys.exit(exit_code)
