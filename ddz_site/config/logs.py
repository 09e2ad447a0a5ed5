"""Formats the log, keeping hidden cards and secrets out of its tracebacks."""

import logging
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


class DiscreetFormatter(logging.Formatter):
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
    """Each second, daphne would claim to have killed a page that serving.pages lets finish."""
    message = record.getMessage()
    return not ("took too long to shut down" in message and "clientproto=HTTP" in message)


def _describe(error: BaseException) -> str:
    frames = "".join(traceback.format_tb(error.__traceback__))
    message = str(error) if isinstance(error, _HARMLESS) else "(withheld unless DDZ_DEBUG is set)"
    first_line = message.partition("\n")[0]
    return f"Traceback (most recent call last):\n{frames}{type(error).__name__}: {first_line}"
