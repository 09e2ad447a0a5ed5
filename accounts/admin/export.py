"""CSV that Excel opens with Chinese intact and runs nothing from."""

import csv
import io
import unicodedata
from collections.abc import AsyncIterator, Iterable, Iterator
from datetime import datetime

from asgiref.sync import sync_to_async
from django.contrib.admin.options import IncorrectLookupParameters
from django.core.exceptions import BadRequest, PermissionDenied
from django.core.handlers.asgi import ASGIRequest
from django.db.models import QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.functional import Promise
from django.utils.http import content_disposition_header

from accounts.admin.base import ReadOnlyAdmin, Row

BATCH_ROWS = 2000
BYTE_ORDER_MARK = "\ufeff"  # without it Excel reads UTF-8 as the local code page


class ExportingAdmin(ReadOnlyAdmin[Row]):
    """Adds a button that downloads the list, as it is searched and filtered."""

    change_list_template = "admin/accounts/exporting_list.html"
    export_columns: dict[str, str | Promise] = {}  # a lookup, and its heading

    def get_urls(self) -> list[URLPattern]:
        name = f"{self.opts.app_label}_{self.opts.model_name}_export"
        export = path("export/", self.admin_site.admin_view(self.export), name=name)
        return [export, *super().get_urls()]

    def export(self, request: HttpRequest) -> StreamingHttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        try:
            rows = self.get_changelist_instance(request).queryset
        except IncorrectLookupParameters as error:
            raise BadRequest("The list has no such filter.") from error
        chunks = _chunks(rows, {lookup: str(name) for lookup, name in self.export_columns.items()})
        filename = f"{self.opts.model_name}s-{timezone.localdate()}.csv"
        return StreamingHttpResponse(
            # Under ASGI, Django would gather an ordinary iterator into memory first.
            _asynchronously(chunks) if isinstance(request, ASGIRequest) else chunks,
            content_type="text/csv; charset=utf-8",
            headers={"Content-Disposition": content_disposition_header(True, filename)},
        )


def _chunks(rows: QuerySet[Row], columns: dict[str, str]) -> Iterator[str]:
    """A short query per batch, so that a slow download holds no cursor open."""
    yield BYTE_ORDER_MARK + _csv([columns.values()])
    values, last_id = rows.order_by("pk").values_list("pk", *columns), 0
    while batch := list(values.filter(pk__gt=last_id)[:BATCH_ROWS]):
        yield _csv(row[1:] for row in batch)
        last_id = batch[-1][0]


async def _asynchronously(chunks: Iterator[str]) -> AsyncIterator[str]:
    while chunk := await sync_to_async(lambda: next(chunks, ""))():
        yield chunk


def _csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, datetime):
        return f"{timezone.localtime(value):%Y-%m-%d %H:%M:%S}"
    if isinstance(value, str) and _could_run(value):
        return f"'{value}"
    return value


def _could_run(text: str) -> bool:
    # East Asian editions of Excel take the full-width signs too.
    return unicodedata.normalize("NFKC", text).lstrip().startswith(("=", "+", "-", "@"))
