from game.reports.admin import pairs, reports

__all__ = ["pairs", "reports"]
