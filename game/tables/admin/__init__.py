from game.tables.admin import maintenance, tables

__all__ = ["maintenance", "tables"]
