from django.contrib.auth.models import Permission
from django.utils import timezone

from accounts.club.models import Membership, SiteSettings
from tests.support.players import make_player


def set_site(**settings):
    SiteSettings.objects.update_or_create(pk=1, defaults=settings)


def enrol(player, status="admitted"):
    fields = {"status": status, "changed_at": timezone.now()}
    Membership.objects.update_or_create(player=player, defaults=fields)
    return player


def operator_who_may(*codenames):
    operator = make_player(is_staff=True)
    operator.user_permissions.set(Permission.objects.filter(codename__in=codenames))
    assert operator.user_permissions.count() == len(codenames)
    return operator
