from game.admin import contests, economy, hands, players, practice, rooms

__all__ = ["contests", "economy", "hands", "players", "practice", "rooms"]
