"""The entrance: all that a stranger sees of a closed site."""

import re
from datetime import timedelta

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import codes
from accounts.auth import guests, throttle
from accounts.club import door, members
from accounts.club.models import Door
from accounts.refusals import Refusal
from accounts.views.common import safe_next, viewer

WRONG_CODES = throttle.Limit("entry_code", 30, timedelta(minutes=10))


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Invitation code"),
        max_length=500,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "characters"}),
    )

    def clean_code(self) -> str:
        """Take the code alone, or out of a pasted link."""
        typed = self.cleaned_data["code"]
        in_link = re.search(r"[?&]code=([0-9A-Za-z]+)", typed)
        return codes.plain(in_link[1] if in_link else typed)


class ApplicationForm(forms.Form):
    introduction = forms.CharField(
        label=_("Tell the operator who you are"), max_length=200, widget=forms.Textarea({"rows": 2})
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def entrance(request: HttpRequest) -> HttpResponse:
    """Take a code or an application. A link only fills the form in: chat apps fetch links."""
    visit, player, onward = door.visit_of(request), viewer(request), safe_next(request)
    if visit.is_admitted:
        return redirect(onward or "lobby")
    takes_code = visit.site.is_for_members and visit.status != members.Status.REFUSED
    may_apply = visit.site.door == Door.APPROVAL and visit.status is None
    applicant = player if may_apply and player and not player.is_guest else None
    code_form = CodeForm(_sent(request, "code"), initial={"code": request.GET.get("code")})
    application = ApplicationForm(_sent(request, "introduction"))
    if takes_code and code_form.is_valid():
        try:
            _come_in(request, code_form.cleaned_data["code"])
        except Refusal as refusal:
            code_form.add_error("code", str(refusal))
        else:
            return redirect(onward or "lobby")
    if applicant and application.is_valid():
        members.apply(applicant.pk, application.cleaned_data["introduction"], timezone.now())
        return redirect(reverse("entrance", query={"next": onward} if onward else None))
    context = {
        "site": visit.site,
        "status": visit.site.is_for_members and visit.status,
        "code_form": takes_code and code_form,
        "is_invited": takes_code and (visit.site.door == Door.CODE or code_form["code"].value()),
        "application": applicant and application,
        "next": onward,
    }
    return render(request, "club/entrance.html", context)


def _sent(request: HttpRequest, field: str) -> dict[str, object] | None:
    return {field: request.POST[field]} if field in request.POST else None


def _come_in(request: HttpRequest, typed: str) -> None:
    now = timezone.now()
    throttle.check(request, WRONG_CODES)
    code = members.usable_code(typed, now)
    throttle.forgive(request, WRONG_CODES)
    player = guests.ensure_player(request)
    members.redeem(player.pk, code, now)
    if player.is_guest:
        welcome = _("Welcome! You are a guest in this browser. Register to come from any other.")
    else:
        welcome = _("Welcome! You are a member now.")
    messages.success(request, welcome)
