"""What browsers and crawlers fetch by themselves: the web manifest, favicon and robots.txt."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import path, reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.club import door

THEME_COLOUR = "#b3241f"
ICONS = [("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable")]


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    return JsonResponse(
        {
            "name": door.visit_of(request).site.name,
            "description": _("Play Dou Dizhu with friends or bots, right in your browser."),
            "lang": get_language(),
            "start_url": reverse("lobby"),
            "display": "standalone",
            "background_color": THEME_COLOUR,
            "theme_color": THEME_COLOUR,
            "icons": [
                {
                    "src": static(f"img/app/{name}.png"),
                    "sizes": f"{side}x{side}",
                    "type": "image/png",
                    "purpose": purpose,
                }
                for name, side, purpose in ICONS
            ],
        },
        content_type="application/manifest+json",
    )


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("img/app/favicon.ico"))


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    hidden = "/" if door.visit_of(request).site.is_closed else reverse("admin:index")
    return HttpResponse(f"User-agent: *\nDisallow: {hidden}\n", content_type="text/plain")


urlpatterns = [
    path("manifest.webmanifest", manifest, name="manifest"),
    path("favicon.ico", favicon, name="favicon"),
    path("robots.txt", robots, name="robots"),
]
