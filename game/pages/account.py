"""The pages of one's own account that depend on the game."""

from django.contrib import auth, messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import line_chart
from accounts.auth import deletion
from accounts.auth.forms import DeleteAccountForm
from accounts.coins import statement
from accounts.models import Player
from accounts.refusals import Refusal
from accounts.views.common import button, own_page, takes_password
from accounts.views.progress import received
from game.pages import coins

LINES_PER_PAGE = 25
CHARTED_ROWS = 200


@button("lobby")
def claim_relief(request: HttpRequest, player: Player) -> str:
    return received(coins.claim_relief(player.pk, timezone.now()).amount)


@own_page
def coin_statement(request: HttpRequest, player: Player) -> HttpResponse:
    rows = statement.rows_of(player)
    page = Paginator(rows, LINES_PER_PAGE).get_page(request.GET.get("page"))
    charted = list(rows[:CHARTED_ROWS])[::-1]
    context = {
        "page_obj": page,
        "lines": coins.statement_lines(player, list(page)),
        "charted": charted,
        "chart": line_chart.of([statement.balance_after(row, player) for row in charted]),
        "relief": coins.relief_status(player, timezone.now()),
    }
    return render(request, "accounts/statement.html", context)


@takes_password
@own_page
def delete(request: HttpRequest, player: Player) -> HttpResponse:
    form = DeleteAccountForm(request, player)
    obstacle = deletion.obstacle(player)
    if not obstacle and form.is_valid():
        try:
            deletion.delete_account(player.pk, timezone.now())
        except Refusal as refusal:
            obstacle = str(refusal)
        else:
            auth.logout(request)
            messages.success(request, _("Your account is deleted. Thank you for playing."))
            return redirect("lobby")
    return render(request, "accounts/delete.html", {"form": form, "obstacle": obstacle})
