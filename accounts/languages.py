"""Text that is kept in both languages rather than in a catalogue."""

from typing import Protocol

from django.utils.translation import get_language


class Named(Protocol):
    @property
    def name_zh(self) -> str: ...
    @property
    def name_en(self) -> str: ...


def reads_chinese() -> bool:
    return (get_language() or "").startswith("zh")


def local_name(thing: Named) -> str:
    return thing.name_zh if reads_chinese() else thing.name_en
