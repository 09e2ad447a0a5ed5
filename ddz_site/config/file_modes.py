"""Keeps whatever holds sessions or the key from the machine's other users.

The data folder's own mode is left as it is: it may be somebody's home, or shared on purpose.
"""

import logging
import stat
from gettext import gettext as _
from pathlib import Path

from django.conf import settings
from django.db.backends.base.base import BaseDatabaseWrapper

logger = logging.getLogger(__name__)

OTHER_USERS = stat.S_IRWXG | stat.S_IRWXO


def keep_the_site_private(connection: BaseDatabaseWrapper) -> None:
    paths = [settings.DATA_DIR / "secret_key", settings.DATA_DIR / "backups"]
    if connection.vendor == "sqlite":
        database = Path(connection.settings_dict["NAME"]).resolve()
        paths += [Path(f"{database}{ending}") for ending in ("", "-wal", "-shm", "-journal")]
    for path in paths:
        try:
            if (mode := stat.S_IMODE(path.stat().st_mode)) & OTHER_USERS:
                path.chmod(mode & ~OTHER_USERS)
        except FileNotFoundError:
            continue
        except OSError as error:
            warning = _("Other users of this computer may be able to read %(file)s: %(reason)s")
            logger.warning(warning, {"file": path, "reason": error.strerror})
