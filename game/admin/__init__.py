from game.admin import hands, rooms

__all__ = ["hands", "rooms"]
