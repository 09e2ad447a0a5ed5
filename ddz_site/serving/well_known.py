"""What browsers and crawlers fetch by themselves: the web manifest, favicon and robots.txt."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import path, reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

THEME_COLOUR = "#06231c"
ICONS = [("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable")]


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    return JsonResponse(
        {
            "name": _("Dou Dizhu"),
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
    rules = f"User-agent: *\nDisallow: {reverse('admin:index')}\n"
    return HttpResponse(rules, content_type="text/plain")


urlpatterns = [
    path("manifest.webmanifest", manifest, name="manifest"),
    path("favicon.ico", favicon),
    path("robots.txt", robots),
]
