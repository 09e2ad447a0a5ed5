from accounts.club.admin import codes, gifts, memberships, site

__all__ = ["codes", "gifts", "memberships", "site"]
