"""The pages that only an account's owner sees. None has an id in its URL to change."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.auth import registration
from accounts.models import Avatar, Player, Voice
from accounts.views.common import button, own_page


@own_page
def overview(request: HttpRequest, player: Player) -> HttpResponse:
    context = {
        "avatars": Avatar.choices,
        "voices": Voice.choices,
        "is_muted": player.is_muted(timezone.now()),
    }
    return render(request, "accounts/account.html", context)


@button("account")
def choose_avatar(request: HttpRequest, player: Player) -> str:
    registration.choose_avatar(player.pk, request.POST.get("avatar", ""))
    return _("Your avatar is changed.")


@button("account")
def choose_voice(request: HttpRequest, player: Player) -> str:
    registration.choose_voice(player.pk, request.POST.get("voice", ""))
    return _("Your voice is changed, from your next table.")
