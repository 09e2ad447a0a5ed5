from game.admin import contests, economy, hands, maintenance, players, practice, rooms

__all__ = ["contests", "economy", "hands", "maintenance", "players", "practice", "rooms"]
