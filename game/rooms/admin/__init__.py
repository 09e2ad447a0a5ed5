from game.rooms.admin import economy, rooms

__all__ = ["economy", "rooms"]
