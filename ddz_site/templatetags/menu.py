from django import template
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest

from ddz_site import menu

register = template.Library()


@register.inclusion_tag("parts/main_menu.html", takes_context=True)
def main_menu(context: template.Context) -> dict[str, object]:
    request = _request(context)
    tabs = [(tab, menu.way_to(tab, request), _is_open(tab, request)) for tab in menu.TABS]
    return {"tabs": tabs, "has_dot": _has_dot(context)}


@register.inclusion_tag("parts/tab_pages.html", takes_context=True)
def tab_pages(context: template.Context) -> dict[str, object]:
    request = _request(context)
    tab = next((tab for tab in menu.TABS if _is_open(tab, request)), None)
    pages = tab.offered(request) if tab else []
    return {
        "tab": tab,
        "pages": [(page, page.path(request), page.is_open(request)) for page in pages],
        "has_dot": _has_dot(context),
    }


def _has_dot(context: template.Context) -> bool:
    """Say whether coins wait. Only the lobby, the tasks and one's own profile work that out."""
    return bool(context.get("waiting_coins"))


def _is_open(tab: menu.Tab, request: HttpRequest) -> bool:
    return any(page.is_open(request) for page in tab.pages)


def _request(context: template.Context) -> HttpRequest:
    """Find the request, or make one: some error pages have none, or none with a visitor."""
    request: HttpRequest | None = context.get("request")
    if request is None or not hasattr(request, "user"):
        request = HttpRequest()
        request.user = AnonymousUser()
    return request
