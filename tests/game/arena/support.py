import json
import re
import shlex
import sys
from functools import cache
from pathlib import Path

import fastjsonschema

from tests.support.site import ROOT

SCHEMA = ROOT / "docs/programs.schema.json"


def python(*arguments):
    """A command that starts quickly, since Botzone's programs are started for every move."""
    return shlex.join([sys.executable, "-IS", *map(str, arguments)])


def botzone(*arguments):
    return f"botzone:{python(Path(__file__).parent / 'bots/botzone.py', *arguments)}"


def program_in_the_manual():
    return re.search(r"```python\n(.*?)```", (ROOT / "docs/programs.md").read_text(), re.S)[1]


@cache
def _validator():
    return fastjsonschema.compile(json.loads(SCHEMA.read_text()), use_default=False)


def checked(line):
    """The message, once the published schema has passed it."""
    return _validator()(json.loads(line))
