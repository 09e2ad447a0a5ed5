"""Real processes, servers and sockets, and what happens to hands when they fail."""

import pytest

pytest.register_assert_rewrite("tests.chaos.guarantees")
