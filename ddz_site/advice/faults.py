"""What can be wrong between a browser and the site, in words for whoever hosts it."""

import gettext
import logging
import math
import time
from dataclasses import dataclass

from django.utils import translation
from django.utils.translation import gettext_noop

logger = logging.getLogger(__name__)

_LONGEST_DETAIL = 100


@dataclass
class ProxyFault:
    text: str
    repeats_after_s: float = 600  # since any visitor can cause the line, as often as they like
    _logged_at: float | None = None

    def log(self, **details: str) -> None:
        """Log it in the terminal's language, unless it was logged a short while ago."""
        now = time.monotonic()
        if self._logged_at is None or now - self._logged_at > self.repeats_after_s:
            self._logged_at = now
            logger.warning("%s", gettext.gettext(self.text) % _tamed(details))

    def report(self, **details: str) -> str:
        """Log it, and return it in the visitor's language."""
        self.log(**details)
        return translation.gettext(self.text) % _tamed(details)


def _tamed(details: dict[str, str]) -> dict[str, str]:
    """Escape and cut what came from a request, so that it forges no line and steers no terminal."""
    return {name: ascii(value)[1:-1][:_LONGEST_DETAIL] for name, value in details.items()}


UNANNOUNCED_PROXY = ProxyFault(
    gettext_noop(
        "Visitors are coming to %(host)s through a tunnel or a proxy. They can play, but the site"
        " cannot be sure who is who, so they share their limits. If the address is to stay, set"
        " DDZ_PUBLIC_URL to it."
    ),
    repeats_after_s=math.inf,
)
NO_VISITOR_ADDRESS = ProxyFault(
    gettext_noop(
        "The proxy does not say who its visitors are, so they share their limits. Have it send"
        " X-Forwarded-For; in nginx: proxy_set_header X-Forwarded-For $remote_addr;"
    ),
    repeats_after_s=math.inf,
)
CHANGED_HOST = ProxyFault(
    gettext_noop(
        "The browser is at %(origin)s, but the site was asked for %(host)s. Have the proxy pass the"
        " Host header on unchanged; in nginx: proxy_set_header Host $http_host;"
    )
)
OTHER_HOST = ProxyFault(
    gettext_noop(
        "The site was asked for %(host)s, but DDZ_PUBLIC_URL is %(url)s. If that is what the"
        " browser opened, have the proxy pass the Host header on unchanged; in nginx:"
        " proxy_set_header Host $http_host;"
    )
)
OTHER_ORIGIN = ProxyFault(
    gettext_noop(
        "The browser is at %(origin)s, but DDZ_PUBLIC_URL is %(url)s. Make it the address that"
        " people open, with the same http or https and the same port."
    )
)
HIDDEN_ORIGIN = ProxyFault(
    gettext_noop(
        "The browser did not say which site the form came from. If the proxy adds the header"
        " Referrer-Policy: no-referrer, take that out."
    )
)
HIDDEN_HTTPS = ProxyFault(
    gettext_noop(
        "The browser uses HTTPS, but the site is told that it does not. The proxy must be on this"
        " machine or a private network, and send X-Forwarded-Proto: https; in nginx:"
        " proxy_set_header X-Forwarded-Proto https;"
    )
)
NO_WEBSOCKET = ProxyFault(
    gettext_noop(
        "A browser can load pages but cannot open a WebSocket. Have the proxy or tunnel pass"
        " WebSockets on; in nginx: proxy_http_version 1.1; proxy_set_header Upgrade $http_upgrade;"
        " proxy_set_header Connection upgrade;"
    )
)
SUB_PATH = ProxyFault(
    gettext_noop(
        "A browser opened the site under the path %(path)s, where it cannot work. Give it a host"
        " name or a port of its own, and have the proxy pass on everything under /."
    )
)
