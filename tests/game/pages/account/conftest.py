from tests.accounts.conftest import _in_english, boss

__all__ = ["_in_english", "boss"]
