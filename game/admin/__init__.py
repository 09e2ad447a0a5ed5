from game.admin import contests, economy, hands, pairs, players, practice, reports, rooms

__all__ = ["contests", "economy", "hands", "pairs", "players", "practice", "reports", "rooms"]
