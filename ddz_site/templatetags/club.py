"""What every template may know of the site's own settings. None of it takes a query."""

from django import template

from accounts.club import door
from accounts.cookies import cookie_name

register = template.Library()


@register.simple_tag(takes_context=True)
def visit(context: template.Context) -> door.Visit:
    return door.visit_of(context.get("request"))


@register.simple_tag(takes_context=True)
def site_name(context: template.Context) -> str:
    return visit(context).site.name


@register.simple_tag
def notice_cookie() -> str:
    return cookie_name("notice_read")


@register.simple_tag(takes_context=True)
def notice_put_away(context: template.Context) -> str:
    request = context.get("request")
    return str(request.COOKIES.get(notice_cookie(), "")) if request else ""
