"""Gives a serving process the settings that are stored with the site: its key and cookie names."""

import secrets

from django.conf import global_settings, settings

from accounts.cookies import cookie_name
from accounts.models import SiteIdentity

COOKIE_SETTINGS = ("SESSION_COOKIE_NAME", "CSRF_COOKIE_NAME", "LANGUAGE_COOKIE_NAME")


def adopt() -> None:
    """Read the site's identity, which the first process to start makes, into the settings."""
    new = {"cookie_tag": secrets.token_hex(4), "secret_key": settings.SECRET_KEY}
    identity, _ = SiteIdentity.objects.get_or_create(pk=1, defaults=new)
    if settings.GIVEN_SECRET_KEY not in ("", identity.secret_key):
        # Stored, so that a later start without the setting does not go back to a leaked key.
        identity.secret_key = settings.GIVEN_SECRET_KEY
        identity.save(update_fields=["secret_key"])
    settings.SECRET_KEY, settings.COOKIE_TAG = identity.secret_key, identity.cookie_tag
    for setting in COOKIE_SETTINGS:
        setattr(settings, setting, cookie_name(getattr(global_settings, setting)))


def is_adopted() -> bool:
    return all(
        getattr(settings, each) != getattr(global_settings, each) for each in COOKIE_SETTINGS
    )
