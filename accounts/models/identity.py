from django.db import models

from accounts.models.single_row import SingleRow


class SiteIdentity(SingleRow):
    """What tells this site from any other. It is here so that the database is the whole site."""

    cookie_tag = models.CharField(max_length=16)
    secret_key = models.TextField()

    class Meta:
        default_permissions = ()
