from accounts.club.admin import gifts, members, site

__all__ = ["gifts", "members", "site"]
