import shutil

import pytest

from tests.promises.conftest import stored as stored
from tests.support.forked_site import ForkedSite


@pytest.fixture(scope="package")
def prepared_folder(tmp_path_factory):
    """Migrated, with its static files collected, but never served: it has no key or tag yet."""
    site = ForkedSite(tmp_path_factory.mktemp("prepared"))
    for command in (["migrate"], ["shell", "-c", "import ddz_site.asgi"]):
        assert site.ddz(*command).returncode == 0
    return site.log_path.parent


@pytest.fixture
def new_site(prepared_folder, tmp_path_factory):
    """Makes a site in a folder of its own: a new one, or one that has only these files."""

    def make(*files, **environment):
        folder = tmp_path_factory.mktemp("site")
        left_out = ["ddz.sqlite3*"] if files else []
        ignore = shutil.ignore_patterns(*left_out)
        shutil.copytree(prepared_folder, folder, ignore=ignore, dirs_exist_ok=True)
        for file in files:
            shutil.copy(file, folder)
        site = ForkedSite(folder, **environment)
        site.database = folder / "ddz.sqlite3"
        return site

    return make
