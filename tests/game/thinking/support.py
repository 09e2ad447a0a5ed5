from unittest.mock import patch

from game.thinking import pool
from game.thinking.worker import Failed, Worker


def busy_pool():
    """Within it, no visitor's work gets a turn."""
    return patch.object(pool, "MOST_WAITING", 0)


def dying_workers():
    return patch.object(Worker, "run", side_effect=Failed("it died"))
