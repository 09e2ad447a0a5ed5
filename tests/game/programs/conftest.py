from tests.game.tables.conftest import calendar, damaged_world, pages, world

__all__ = ["calendar", "damaged_world", "pages", "world"]
