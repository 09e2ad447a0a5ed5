"""Exports lists as CSV that Excel opens with Chinese intact, and runs nothing from."""

import csv
import io
import unicodedata
from array import array
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import Any, NamedTuple

from django.contrib.admin.options import IncorrectLookupParameters
from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.urls import URLPattern, path
from django.utils import timezone, translation
from django.utils.functional import Promise
from django.utils.http import content_disposition_header
from django.utils.translation import gettext

from accounts import downloads
from accounts.admin.base import ReadOnlyAdmin, Row, require
from accounts.models import FOR_GOOD

BATCH_ROWS = 500  # about the work of a page, since each part takes one turn
BYTE_ORDER_MARK = "\ufeff"  # without it Excel reads UTF-8 as the local code page


class Column(NamedTuple):
    lookup: str
    heading: str | Promise
    show: Callable[[Any], object] = lambda value: value


class ExportingAdmin(ReadOnlyAdmin[Row]):
    """Adds a button that downloads the list, as it is searched, filtered and sorted."""

    change_list_template = "admin/accounts/exporting_list.html"

    def export_columns(self) -> list[Column]:
        raise NotImplementedError

    def get_urls(self) -> list[URLPattern]:
        name = f"{self.opts.app_label}_{self.opts.model_name}_export"
        export = path("export/", self.admin_site.admin_view(self.export), name=name)
        return [export, *super().get_urls()]

    def export(self, request: HttpRequest) -> StreamingHttpResponse:
        require(self, request)
        try:
            rows = self.get_changelist_instance(request).queryset
        except IncorrectLookupParameters as error:
            raise BadRequest("The list has no such filter.") from error
        chunks = _chunks(rows, self.export_columns(), translation.get_language())
        filename = f"{self.opts.model_name}s-{timezone.localdate()}.csv"
        return downloads.streamed(request, chunks, filename, "text/csv")


def download(filename: str, rows: Iterable[Iterable[object]]) -> HttpResponse:
    """Answer with a CSV file that is small enough to be made at once."""
    return HttpResponse(
        BYTE_ORDER_MARK + _csv(rows, translation.get_language()),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, filename)},
    )


def _chunks(rows: QuerySet[Row], columns: list[Column], language: str | None) -> Iterator[str]:
    """Write the rows, with a short query per batch, so that a slow download holds no cursor open.

    The order is fixed first, or a player whose coins change meanwhile could come twice, or never.
    """
    yield BYTE_ORDER_MARK + _csv([[column.heading for column in columns]], language)
    ids = array("q", rows.prefetch_related(None).values_list("pk", flat=True).iterator())
    values = rows.model._default_manager.values_list("pk", *(column.lookup for column in columns))
    for start in range(0, len(ids), BATCH_ROWS):
        batch = ids[start : start + BATCH_ROWS].tolist()
        found = {pk: row for pk, *row in values.filter(pk__in=batch)}
        shown = (
            (column.show(value) for column, value in zip(columns, found[pk], strict=True))
            for pk in batch
        )
        yield _csv(shown, language)


def _csv(rows: Iterable[Iterable[object]], language: str | None) -> str:
    text = io.StringIO()
    with translation.override(language):  # the request that chose it has been answered
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return gettext("Yes") if value else gettext("No")
    if isinstance(value, datetime):
        if value == FOR_GOOD:
            return gettext("For good")
        return f"{timezone.localtime(value):%Y-%m-%d %H:%M:%S}"
    if isinstance(value, str) and _could_run(value):
        return f"'{value}"
    return value


def _could_run(text: str) -> bool:
    # East Asian editions of Excel take the full-width signs too.
    return unicodedata.normalize("NFKC", text).lstrip().startswith(("=", "+", "-", "@"))
