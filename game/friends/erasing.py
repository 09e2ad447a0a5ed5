from django.db.models import Q

from accounts.auth.deletion import Eraser
from game.friends.models import AppearsOffline, Invite, Tie


def erase(player_id: int) -> None:
    Tie.objects.filter(Q(player=player_id) | Q(other=player_id)).delete()
    Invite.objects.filter(Q(sender=player_id) | Q(recipient=player_id)).delete()
    AppearsOffline.objects.filter(pk=player_id).delete()


ERASER = Eraser(erase, to_lose=lambda pk: [Tie.objects.filter(player=pk, kind=Tie.Kind.FRIEND)])
