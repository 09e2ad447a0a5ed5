from accounts.auth.deletion import Eraser
from accounts.club.models import Membership

ERASER = Eraser(
    to_lose=lambda pk: [Membership.objects.filter(player=pk, status=Membership.Status.ADMITTED)],
)
