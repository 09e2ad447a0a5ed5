from datetime import timedelta

from django.db import models


class SentForm(models.Model):
    """A form that an operator has sent, and its answer, which only that same form can unseal."""

    KEPT = timedelta(days=7)

    digest = models.CharField(max_length=64, primary_key=True)
    sent_at = models.DateTimeField(db_index=True)
    sealed_answer = models.TextField(blank=True)  # empty while it is being carried out

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.digest
