from game.tournaments.admin import events, tournaments

__all__ = ["events", "tournaments"]
