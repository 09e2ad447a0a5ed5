from typing import Any

from django import template
from django.utils import timezone

from accounts.admin.base import operator_of
from accounts.club import door
from ddz_site import __version__
from ddz_site.front_page import panels

register = template.Library()


@register.inclusion_tag("admin/front/panels.html", takes_context=True)
def front_page(context: template.Context) -> dict[str, Any]:
    request = context["request"]
    shown = panels.context_for(operator_of(request), door.visit_of(request).site, timezone.now())
    return shown | {"perms": context["perms"]}


@register.simple_tag
def version() -> str:
    return f"ddz {__version__}"
