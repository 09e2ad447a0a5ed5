from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ClubConfig(AppConfig):
    name = "accounts.club"
    verbose_name = _("The site and its members")
