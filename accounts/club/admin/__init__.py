from accounts.club.admin import codes, memberships, site

__all__ = ["codes", "memberships", "site"]
