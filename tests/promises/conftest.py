import json
import tarfile
from itertools import cycle
from pathlib import Path

import pytest

from tests.support import head_start
from tests.support.client import Visitor
from tests.support.site import Site

RELEASES = sorted(Path(__file__).parent.glob("*.tar.xz"))


class StoredSite:
    """What write_site.py has had a release write, unpacked into a data folder."""

    def __init__(self, archive, folder):
        with tarfile.open(archive) as files:
            files.extractall(folder, filter="data")
        self.folder = head_start.give(folder, database=False)
        self.facts = json.loads((folder / "visitors.json").read_text())

    def site(self, **environment):
        return Site(self.folder, **environment)

    def visitor(self, site, name):
        visitor = Visitor(site.url)
        for cookie in self.facts["cookies"][name].items():
            visitor.set_cookie(*cookie)
        return visitor


def as_if_written_today(site):
    """Else its sessions would expire, and its guests be deleted, 90 days after it was written."""
    site.sql("UPDATE django_session SET expire_date = '2999-01-01 00:00:00'")
    site.sql("UPDATE accounts_player SET last_seen_at = CURRENT_TIMESTAMP")


def _name_of(value):
    return value.name.partition(".")[0] if isinstance(value, Path) else None


def in_turn(name, values):
    """Pairs each release with one of these values, where every pairing would take too long."""
    pairs = list(zip(RELEASES, cycle(values)))
    return pytest.mark.parametrize(("stored", name), pairs, indirect=["stored"], ids=_name_of)


@pytest.fixture(params=RELEASES, ids=_name_of)
def stored(request, tmp_path):
    return StoredSite(request.param, tmp_path)
