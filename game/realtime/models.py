"""What the processes know of one another. These keep the app label that names their tables."""

from django.db import models

from game import slugs


class Process(models.Model):
    """A running server. Its heartbeat tells a player's absence from the site's own."""

    id = models.CharField(primary_key=True, max_length=slugs.LENGTH)
    beat_ms = models.BigIntegerField()
    healthy_since_ms = models.BigIntegerField()
    crowded_ms = models.BigIntegerField(db_default=0, default=0)  # when people last had to queue

    class Meta:
        app_label = "tables"

    def __str__(self) -> str:
        return self.id


class OpenSocket(models.Model):
    """Lets all processes count a visitor's sockets together."""

    id = models.CharField(primary_key=True, max_length=slugs.LENGTH)
    process_id = models.CharField(max_length=slugs.LENGTH, db_index=True)
    visitor = models.CharField(max_length=32, db_index=True)  # see socket_limits.visitor_name
    is_seated = models.BooleanField()
    opened_ms = models.BigIntegerField()
    is_surplus = models.BooleanField(default=False)  # its process is to close it

    class Meta:
        app_label = "tables"

    def __str__(self) -> str:
        return self.id


class Attendee(models.Model):
    """Someone who has a page of the site open, and the process that the page is connected to."""

    pk = models.CompositePrimaryKey("player_id", "process_id")
    player_id = models.BigIntegerField()  # 0 stands for all who are not logged in
    process_id = models.CharField(max_length=slugs.LENGTH)

    class Meta:
        app_label = "tables"
        default_permissions = ()

    def __str__(self) -> str:
        return f"player {self.player_id} at process {self.process_id}"
