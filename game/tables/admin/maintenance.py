from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from accounts.admin.base import SingleRowAdmin, operator_of, render_page, require
from accounts.club import maintenance
from accounts.club.models import Maintenance
from game.tables.play import downtime
from game.tables.runtime.process import tables


class NoteForm(forms.Form):
    note = forms.CharField(
        label=_("Tell the players"),
        max_length=100,
        required=False,
        help_text=_("Such as when the site will be back."),
        widget=forms.TextInput({"class": "vTextField"}),
    )


@admin.register(Maintenance)
class MaintenanceAdmin(SingleRowAdmin[Maintenance]):
    def change_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        """Close or reopen the site. Django's own view would hold every table's lock to its end."""
        require(self, request, "club.change_maintenance")
        site, operator = Maintenance.current(), operator_of(request)
        form = NoteForm(request.POST or None, initial={"note": site.maintenance_note})
        if "reopen" in request.POST:
            if site.maintenance_since:
                downtime.call_all_back(tables)
            maintenance.end(operator)
            self.message_user(request, _("The site is open again."))
            return redirect(request.path)
        if form.is_valid():
            maintenance.begin(form.cleaned_data["note"], operator, timezone.now())
            # Taking each table's lock also waits for any deal that began before the site closed.
            tables.change_open(downtime.stand_down)
            return redirect(request.path)
        title, is_on = capfirst(self.opts.verbose_name), bool(site.maintenance_since)
        context = {"title": title, "form": form, "is_on": is_on, "left": downtime.outstanding()}
        return render_page(self, request, "admin/tables/maintenance.html", **context)
