from django.db import models


class ShippedDefault(models.Model):
    """Marks a set of default rows as installed, so that it is never installed again."""

    name = models.CharField(max_length=100, primary_key=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name
