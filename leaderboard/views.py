from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.views.common import viewer
from game.friends.circles import narrowed_to
from leaderboard.boards import BOARDS
from leaderboard.ranking import Ranking


@require_safe
def leaderboard(request: HttpRequest, slug: str = BOARDS[0].slug) -> HttpResponse:
    board = next((board for board in BOARDS if board.slug == slug), None)
    if board is None:
        raise Http404
    among, player = narrowed_to(request), viewer(request)
    ranking = Ranking(board, timezone.now(), among)
    page, places = ranking.page(request.GET.get("page"))
    on_podium = 3 if page.number == 1 else 0
    context = {
        "boards": BOARDS,
        "board": board,
        "among": among,
        "page_obj": page,
        "places": places,
        "podium": places[:on_podium],
        "below": places[on_podium:],
        "own_place": ranking.place_of(player) if player else None,
    }
    return render(request, "leaderboard/board.html", context)
