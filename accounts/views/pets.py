from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.models import Player
from accounts.progress import pets
from accounts.views.common import button, viewer


@never_cache
def pet_list(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/pets.html", {"offers": pets.offers(viewer(request))})


@button("pets")
def adopt(request: HttpRequest, player: Player, pet_id: int) -> str:
    adoption = pets.adopt(player.pk, pet_id, timezone.now())
    return _("%(pet)s is yours, and will sit by you at the table.") % {"pet": adoption}


@button("pets")
def take_along(request: HttpRequest, player: Player, pet_id: int) -> str:
    return _("%(pet)s will sit by you at the table.") % {"pet": pets.take_along(player.pk, pet_id)}


@button("pets")
def leave_at_home(request: HttpRequest, player: Player) -> str:
    pets.leave_at_home(player.pk)
    return _("Your pet is resting at home.")
