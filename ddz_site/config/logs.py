"""Formats the log, keeping out of it hidden cards, and whatever would let someone in."""

import logging
import re
import traceback
from typing import Any

from django.db import InterfaceError, OperationalError, ProgrammingError
from django.template import TemplateDoesNotExist, TemplateSyntaxError
from django.urls import NoReverseMatch

# Their messages name code and servers. Any other may quote a value: a card, a seed, a whole row.
_HARMLESS = (
    *(AttributeError, ImportError, NameError, OSError, TypeError),
    *(InterfaceError, OperationalError, ProgrammingError),
    *(NoReverseMatch, TemplateDoesNotExist, TemplateSyntaxError),
)
# Django and daphne quote the address of a request that fails, and of the page that it came from.
_MASKS = (
    (re.compile(r"(/continue/)[\w-]+"), r"\1***"),  # a login link, even one that is cut short
    (re.compile(r"\?[^\s=]*=\S*"), "?***"),  # a query, which may hold an invitation code
    (re.compile(r"[0-9A-Za-z]{32,}"), "***"),  # any other token
    # A private table's id is its invitation. Its start is enough for the admin to find it by.
    (re.compile(r"(\btable |(?<!game)/tables/(?:\w+/)?)([a-z2-9]{4})[a-z2-9]{8}\b"), r"\1\2"),
)


class MaskingFormatter(logging.Formatter):
    """Masks every token, code and link that would let the log's reader in."""

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret, mask in _MASKS:
            text = secret.sub(mask, text)
        return text


class DiscreetFormatter(MaskingFormatter):
    """Also withholds the values that a traceback may quote."""

    def format(self, record: logging.LogRecord) -> str:
        if record.name.startswith("django.security."):  # a visitor's fault needs no traceback
            record.exc_info = None
        record.exc_text = None  # another handler's rendering
        return super().format(record)

    def formatException(self, ei: Any) -> str:  # noqa: N802
        chain: list[BaseException] = []
        error = ei[1]
        while error and error not in chain:
            chain.append(error)
            error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
        return "\nwhich led to:\n".join(map(_describe, reversed(chain)))


def is_worth_logging(record: logging.LogRecord) -> bool:
    """Drop daphne's claim, made each second, to have killed a page that serving.pages lets end."""
    message = record.getMessage()
    return not ("took too long to shut down" in message and "clientproto=HTTP" in message)


def _describe(error: BaseException) -> str:
    frames = "".join(traceback.format_tb(error.__traceback__))
    message = str(error) if isinstance(error, _HARMLESS) else "(withheld unless DDZ_DEBUG is set)"
    first_line = message.partition("\n")[0]
    return f"Traceback (most recent call last):\n{frames}{type(error).__name__}: {first_line}"
