"""Finds the programs that some tests need."""

import os
import shutil
from pathlib import Path

import pytest


def require_program(*names):
    """The path of the first of these programs that is installed. Skips, or in CI fails, if none."""
    # Debian keeps PostgreSQL's server programs off the PATH.
    extra = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), "/usr/sbin"]
    search = os.pathsep.join([os.environ.get("PATH", ""), *map(str, extra)])
    for name in names:
        if found := shutil.which(name, path=search):
            return found
    report = pytest.fail if os.environ.get("CI") else pytest.skip
    return report(f"{names[0]} is not installed")
