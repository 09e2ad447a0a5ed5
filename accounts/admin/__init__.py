"""The operator's pages for the ledger, the site's offers and roles."""

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from accounts.admin import groups, offers, records
from accounts.errands import Errand, queued_as

__all__ = ["groups", "offers", "records"]

admin.site.login = queued_as(Errand.LOG_IN)(admin.site.login)  # type: ignore[method-assign]
admin.site.enable_nav_sidebar = False  # the lists need the width
admin.site.index_template = "admin/front/page.html"
admin.site.index_title = _("Run the site")
