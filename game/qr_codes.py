from typing import Any

import segno


def for_other_devices(request: Any, path: str) -> str:
    """A PNG's data address, which WeChat can scan by a long press. Empty if none could open it."""
    origin = request.origin_for_friends()
    return segno.make(origin + path, micro=False).png_data_uri(scale=6, border=2) if origin else ""
