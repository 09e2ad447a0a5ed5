"""The list of friends, and the ways to add one."""

from datetime import datetime
from typing import NamedTuple

from django import forms
from django.db.models import Count, Max, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.views.common import button, own_page
from game import previews, qr_codes
from game.friends import ties
from game.friends.circles import Person, circles_of
from game.friends.models import AppearsOffline, Tie
from game.hands.models import HandSeat

HANDS_LOOKED_AT, MOST_RECENT = 100, 10


class Acquaintance(NamedTuple):
    person: Person
    hands: int
    last_at: datetime


class FindForm(forms.Form):
    name = forms.CharField(
        label=_("Their nickname"), max_length=200, widget=forms.TextInput({"autocomplete": "off"})
    )

    def clean_name(self) -> Player:
        found = Player.objects.named(self.cleaned_data["name"]).filter(deleted_at=None).first()
        if found is None:
            raise forms.ValidationError(_("No player has that nickname."))
        return found


@require_safe
@own_page
def friend_list(request: HttpRequest, player: Player) -> HttpResponse:
    form = FindForm(request.GET if "name" in request.GET else None)
    if form.is_valid():
        return redirect("add_friend", form.cleaned_data["name"].pk)
    path = reverse("add_friend", args=[player.pk])
    blocks = Tie.objects.filter(player=player, kind=Tie.Kind.BLOCKED).select_related("other")
    context = {
        "circle": circles_of([player.pk], timezone.now())[player.pk],
        "recent": _recently_met(player),
        "blocked": [tie.other for tie in blocks.order_by("-made_at")],
        "appears_offline": AppearsOffline.objects.filter(pk=player.pk).exists(),
        "form": form,
        "link": previews.origin(request) + path,
        "qr_code": qr_codes.for_other_devices(request, path),
    }
    return render(request, "friends/list.html", context)


@require_safe
@never_cache
def add_friend(request: HttpRequest, pk: int) -> HttpResponse:
    """Where a player's link leads. Opening it asks nothing, since chat apps open links too."""
    other = get_object_or_404(Player, pk=pk, deleted_at=None)
    title = gettext("Add %(name)s as a friend") % {"name": other.nickname}
    facts = [gettext("See when they are online, and invite each other to a table.")]
    context = {
        "player": other,
        "relation": ties.relation(request.user.pk or 0, other.pk),
        "link_preview": previews.of(request, title, facts),
    }
    return render(request, "friends/add.html", context)


@button("friend_list")
def appear(request: HttpRequest, player: Player) -> str:
    ties.appear_offline(player.pk, is_on := request.POST.get("as") == "offline")
    if is_on:
        return gettext("You now appear offline.")
    return gettext("Others can now see that you are online.")


def _recently_met(player: Player) -> list[Acquaintance]:
    """Those of the latest hands with whom the player has no tie yet."""
    own = HandSeat.objects.filter(player=player).order_by("-hand_id")
    seats = HandSeat.objects.filter(
        hand__in=list(own.values_list("hand", flat=True)[:HANDS_LOOKED_AT]),
        player__isnull=False,
        player__deleted_at=None,
    ).exclude(
        Q(player=player)
        | Q(player__in=Tie.objects.filter(player=player).values("other"))
        | Q(player__in=Tie.objects.filter(other=player).values("player"))
    )
    people = seats.values_list("player", "player__nickname", "player__avatar")
    met = people.annotate(hands=Count("pk"), last_at=Max("hand__started_at"))
    return [
        Acquaintance(Person(pk, nickname, avatar), hands, last_at)
        for pk, nickname, avatar, hands, last_at in met.order_by("-last_at", "player")[:MOST_RECENT]
    ]
