from django.apps import AppConfig, apps


class RoomsConfig(AppConfig):
    name = "game.rooms"

    def ready(self) -> None:
        from accounts import defaults
        from game.rooms import default_rooms

        owner = apps.get_app_config("game")  # its label is stored with what has been shipped
        defaults.ship(owner, "rooms", default_rooms.install)
        defaults.ship(owner, "house-rule rooms", default_rooms.install_house_rule_rooms)
        defaults.ship(owner, "two-player room", default_rooms.install_two_player_room)
