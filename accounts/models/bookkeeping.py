from django.db import models


class Bookkeeping(models.Model):
    """Rows that the admin never shows, and so need no permissions."""

    class Meta:
        abstract = True
        default_permissions = ()
