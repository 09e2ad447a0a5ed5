from datetime import timedelta

from django.db import models

from accounts.models.base import Bookkeeping, SingleRow


class SiteIdentity(SingleRow):
    """What tells this site from any other. It is here so that the database is the whole site."""

    cookie_tag = models.CharField(max_length=16)
    secret_key = models.TextField()

    class Meta:
        default_permissions = ()


class ShippedDefault(Bookkeeping):
    """Marks a set of default rows as installed, so that it is never installed again."""

    name = models.CharField(max_length=100, primary_key=True)


class SentForm(Bookkeeping):
    """A form that an operator has sent, and its answer, which only that same form can unseal."""

    KEPT = timedelta(days=7)

    digest = models.CharField(max_length=64, primary_key=True)
    sent_at = models.DateTimeField(db_index=True)
    sealed_answer = models.TextField(blank=True)  # empty while it is being carried out
