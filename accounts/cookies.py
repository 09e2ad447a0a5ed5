"""Names cookies for this site, since browsers share them between the ports of one machine."""

from django.conf import settings


def cookie_name(purpose: str) -> str:
    """Return this site's name for a cookie.

    Call it for each request, not at import: the site's tag is read from its database at start.
    """
    return f"{purpose}-{settings.COOKIE_TAG}" if settings.COOKIE_TAG else purpose
