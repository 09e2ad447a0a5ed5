from django.apps import AppConfig
from django.utils.translation import pgettext_lazy


class FriendsConfig(AppConfig):
    name = "game.friends"
    verbose_name = pgettext_lazy("tab", "Friends")
