"""`ddz`, with the mishap that DDZ_TEST_MISHAP names: a kill at an exact moment, or a full disk."""

import os
import shutil
import signal
import sys
from unittest.mock import patch

from django.db.migrations.recorder import MigrationRecorder
from django.db.models.signals import post_migrate

from ddz_site import cli

PROGRAM = (sys.executable, "-m", __spec__.name)


def die(*args, **kwargs):
    os.kill(os.getpid(), signal.SIGKILL)


def die_in_a_copy():
    fsync = os.fsync

    def sync_or_die(descriptor):
        is_copying = sys._getframe(1).f_code.co_name == "after_a_step"
        die() if is_copying else fsync(descriptor)

    os.fsync = sync_or_die


def die_before_a_migration_is_recorded():
    """Of one whose tables Django has already finished with, and would have committed."""
    record = MigrationRecorder.record_applied

    def record_or_die(recorder, app, name):
        is_finished = "migration_recorded" in (seen := sys._getframe(2).f_locals) and (
            seen["schema_editor"].deferred_sql
        )
        die() if is_finished else record(recorder, app, name)

    MigrationRecorder.record_applied = record_or_die


def die_after_the_last_migration():
    post_migrate.connect(die)


def fill_the_disk():
    patch("shutil.disk_usage", return_value=shutil.disk_usage(".")._replace(free=100_000)).start()


if __name__ == "__main__":
    globals()[os.environ["DDZ_TEST_MISHAP"]]()
    cli.main()
