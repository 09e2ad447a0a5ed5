from collections.abc import Iterator

from django.db.models import Count, F

from accounts.club.models import Membership


def findings() -> Iterator[str]:
    by_code = Membership.objects.exclude(code=None).values_list("code").annotate(count=Count("pk"))
    for code_id, count in by_code.filter(count__gt=F("code__uses")):
        yield f"Invitation code {code_id} has let {count} in, which is more than it has counted."
