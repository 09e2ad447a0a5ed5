import shutil

import pytest

from tests.promises.conftest import stored as stored
from tests.support import head_start
from tests.support.forked_site import ForkedSite


@pytest.fixture
def new_site(tmp_path_factory):
    """Makes a site in a folder of its own: a new one, or one that has only these files."""

    def make(*files, **environment):
        folder = head_start.give(tmp_path_factory.mktemp("site"), database=not files)
        for file in files:
            shutil.copy(file, folder)
        site = ForkedSite(folder, **environment)
        site.database = folder / "ddz.sqlite3"
        return site

    return make
