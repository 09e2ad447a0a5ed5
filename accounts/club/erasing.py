from accounts.auth.deletion import Eraser
from accounts.club.models import Membership

ERASER = Eraser(
    erase=lambda pk: Membership.objects.filter(player=pk).delete(),
    to_lose=lambda pk: [Membership.objects.filter(player=pk, status=Membership.Status.ADMITTED)],
)
