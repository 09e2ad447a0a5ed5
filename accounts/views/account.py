"""The pages that only an account's owner sees. None has an id in its URL to change."""

from django.contrib import auth, messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from accounts.auth import erasure, registration
from accounts.auth.forms import DeleteAccountForm
from accounts.coins import chart, relief, statement
from accounts.languages import local_name
from accounts.models import Avatar, Player
from accounts.refusals import Refusal
from accounts.views.common import button, own_page

LINES_PER_PAGE = 25
CHARTED_ROWS = 200


@own_page
def overview(request: HttpRequest, player: Player) -> HttpResponse:
    context = {
        "avatars": Avatar.choices,
        "title_name": local_name(player.title),
        "is_muted": player.is_muted(timezone.now()),
    }
    return render(request, "accounts/account.html", context)


@button("account")
def choose_avatar(request: HttpRequest, player: Player) -> str:
    registration.choose_avatar(player.pk, request.POST.get("avatar", ""))
    return _("Your avatar is changed.")


@own_page
def coin_statement(request: HttpRequest, player: Player) -> HttpResponse:
    rows = statement.rows_of(player)
    page = Paginator(rows, LINES_PER_PAGE).get_page(request.GET.get("page"))
    charted = list(rows[:CHARTED_ROWS])[::-1]
    context = {
        "page_obj": page,
        "lines": statement.lines(player, list(page)),
        "charted": charted,
        "chart": chart.of([statement.balance_after(row, player) for row in charted]),
        "relief": relief.status(player, timezone.now()),
    }
    return render(request, "accounts/statement.html", context)


@sensitive_post_parameters()
@own_page
def delete(request: HttpRequest, player: Player) -> HttpResponse:
    form = DeleteAccountForm(request, player)
    obstacle = erasure.obstacle(player)
    if not obstacle and form.is_valid():
        try:
            erasure.delete_account(player.pk, timezone.now())
        except Refusal as refusal:
            obstacle = str(refusal)
        else:
            auth.logout(request)
            messages.success(request, _("Your account is deleted. Thank you for playing."))
            return redirect("lobby")
    return render(request, "accounts/delete.html", {"form": form, "obstacle": obstacle})
