"""The picture of a match's scores."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.hands.pictures import Row, avatar_url, picture_page, signed, where_and_when
from game.private.views import matches


@require_safe
@never_cache
def of_match(request: HttpRequest, slug: str) -> HttpResponse:
    match, terms, places = matches.summary_of(matches.own_match(request, slug))
    rows = [
        Row(
            name=name,
            avatar=avatar_url(avatar),
            note=(_("No. %(place)d, left early") if score.has_left else _("No. %(place)d"))
            % {"place": place},
            figure=signed(score.points),
            is_winner=place == 1,
            cards=[],
        )
        for place, score, name, avatar, _took_over_from in places
    ]
    count = match.hands_played
    return picture_page(
        request,
        match.last_hand,
        title=_("Final score") if match.is_complete else _("Score so far"),
        subtitle=where_and_when(match.last_hand),
        rows=rows,
        facts=[ngettext("%(count)d hand", "%(count)d hands", count) % {"count": count}, *terms],
    )
