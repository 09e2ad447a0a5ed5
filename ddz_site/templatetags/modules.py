import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

register = template.Library()

_IMPORT = re.compile(r'^import [^;]*?"(\.[^"]+)";', re.MULTILINE)


@register.simple_tag
@cache
def preload_modules(entry: str) -> SafeString:
    """Name a module and all that it imports, or each level of imports costs a round trip."""
    names = [entry]
    for name in names:
        source = Path(settings.STATICFILES_DIRS[0], name).read_text(encoding="utf-8")
        for relative in _IMPORT.findall(source):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
            if imported not in names:
                names.append(imported)
    return format_html_join("", '<link rel="modulepreload" href="{}">', zip(map(static, names)))
