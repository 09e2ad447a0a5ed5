"""One browser's own requests, through whatever accounts its owner makes."""

from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from game.hands.models import Hand
from tests.game.tables.world import Seated

PASSWORD = "a long secret"


class Browser(Client):
    def __init__(self, world):
        super().__init__()
        self.world = world

    @property
    def player(self):
        return get_user(self)

    def register(self, nickname):
        typed = {"nickname": nickname, "password": PASSWORD, "password_again": PASSWORD}
        self.post("/register/", typed)
        assert (self.player.nickname, self.player.is_guest) == (nickname, False)
        return self

    def log_in(self, nickname):
        self.log_out().post("/login/", {"username": nickname, "password": PASSWORD})
        assert self.player.nickname == nickname
        return self

    def log_out(self):
        self.post("/logout/", {"sure": "1"})
        return self

    def delete_account(self):
        self.post("/account/delete/", {"current_password": PASSWORD, "understood": "on"})
        assert self.player.is_anonymous
        return self

    def sit(self, number):
        """Returns the seat, with the cards dealt."""
        table = self.post(f"/daily/{timezone.localdate()}/{number}/play/").url
        assert table.startswith("/tables/")
        seated = Seated(self.world, self.player, table.split("/")[2])
        seated.connect()
        self.world.wait(1)
        return seated

    def finish(self, seated):
        self.world.finish(seated.table_id, "easy")
        return Hand.objects.get(table_id=seated.table_id)

    def play(self, number):
        return self.finish(self.sit(number))
