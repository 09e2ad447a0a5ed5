from game.admin import economy, hands, players, rooms

__all__ = ["economy", "hands", "players", "rooms"]
