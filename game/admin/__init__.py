from game.admin import hands, players, rooms

__all__ = ["hands", "players", "rooms"]
