from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("Players and coins")

    def ready(self) -> None:
        from accounts import defaults, starter_set

        defaults.ship(self, "economy", starter_set.install_economy)
        defaults.ship(self, "tasks", starter_set.install_tasks)
        defaults.ship(self, "puzzle_task", starter_set.install_puzzle_task)
        defaults.ship(self, "task_for_two", starter_set.install_task_for_two)
        defaults.ship(self, "pets", starter_set.install_pets)
        defaults.ship(self, "moderators", starter_set.install_moderators)
        defaults.ship(self, "moderators_rename", starter_set.let_moderators_rename)
