import shutil
from contextlib import ExitStack

import pytest

from tests.chaos.cluster import Cluster, migrated
from tests.support import head_start


@pytest.fixture(scope="session")
def postgres_template(postgres):
    return migrated(postgres.new_database())


@pytest.fixture
def cluster_on(django_db_blocker, data_dir):
    """Starts a cluster, which is the ORM's database until the test ends."""
    with django_db_blocker.unblock(), ExitStack() as stack:
        yield lambda *urls, size=1: stack.enter_context(Cluster(*urls, size=size)).start()


@pytest.fixture
def on_sqlite(cluster_on, tmp_path):
    """One process."""
    return cluster_on(f"sqlite:///{shutil.copy(head_start.empty_database(), tmp_path)}")


@pytest.fixture
def on_postgres(postgres, postgres_template, redis, cluster_on):
    """Two processes, with Redis."""
    return cluster_on(postgres.new_database(copy_of=postgres_template), redis.url, size=2)
