from game.admin import contests, economy, hands, players, rooms

__all__ = ["contests", "economy", "hands", "players", "rooms"]
