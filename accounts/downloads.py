"""Sends a file while it is being written."""

from collections.abc import AsyncIterator, Iterator
from typing import AnyStr

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header


def streamed(
    request: HttpRequest, chunks: Iterator[AnyStr], filename: str, content_type: str
) -> StreamingHttpResponse:
    is_text = content_type != "application/octet-stream"
    return StreamingHttpResponse(
        # Under ASGI, Django would gather an ordinary iterator into memory first.
        _asynchronously(chunks) if isinstance(request, ASGIRequest) else chunks,
        content_type=f"{content_type}; charset=utf-8" if is_text else content_type,
        headers={"Content-Disposition": content_disposition_header(True, filename)},
    )


async def _asynchronously(chunks: Iterator[AnyStr]) -> AsyncIterator[AnyStr]:
    while (chunk := await sync_to_async(lambda: next(chunks, None))()) is not None:
        yield chunk
