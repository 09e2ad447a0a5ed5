"""Links that another device can open, and their QR codes.

The site's SharingMiddleware gives each request its `origin_for_friends`.
"""

from io import BytesIO
from typing import Any

import segno
from django.utils.safestring import SafeString


def for_other_devices(request: Any, path: str) -> str:
    """Make a path into a link. It is empty if only this computer can reach the site."""
    origin = request.origin_for_friends()
    return f"{origin}{path}" if origin else ""


def to_pass_on(request: Any, path: str) -> str:
    """Make a link for other devices, or failing that, one for this computer."""
    return for_other_devices(request, path) or str(request.build_absolute_uri(path))


def qr_svg(link: str) -> SafeString:
    """Draw a code of any size, for a page or as a file. No link gives no code."""
    picture = BytesIO()
    if link:
        code = segno.make(link, micro=False)
        code.save(picture, "svg", xmldecl=False, border=2, light="#fff", omitsize=True)
    return SafeString(picture.getvalue().decode())


def qr_png(link: str) -> str:
    """Draw a code as a data address, which WeChat can scan by a long press."""
    return link and segno.make(link, micro=False).png_data_uri(scale=6, border=2)
