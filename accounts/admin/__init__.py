"""The operator's pages for the ledger, the site's offers and roles."""

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from accounts.admin import groups, offers, records

__all__ = ["groups", "offers", "records"]

admin.site.enable_nav_sidebar = False  # the lists need the width
admin.site.index_template = "admin/front/page.html"
admin.site.index_title = _("Run the site")
