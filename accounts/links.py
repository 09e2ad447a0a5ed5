"""Links that another device can open, and their QR codes.

The site's SharingMiddleware gives each request its `reachable_origin`.
"""

from typing import Any

import segno


def to_pass_on(request: Any, path: str) -> str:
    """Make a link for other devices or, if none can reach the site, for this computer."""
    return str(request.build_absolute_uri((request.reachable_origin() or "") + path))


def qr_code(request: Any, path: str) -> str:
    """Draw a link as a PNG's data address, which WeChat can scan by a long press.

    It is empty if no other device could open the link.
    """
    origin = request.reachable_origin()
    return segno.make(origin + path, micro=False).png_data_uri(scale=6, border=2) if origin else ""
