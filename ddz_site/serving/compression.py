from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware


class CompressionMiddleware(GZipMiddleware):
    """Django pads each page at random and masks its CSRF token, so its length tells no secret."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # Django would compress each piece of a stream by itself, and browsers read only the first.
        return response if response.streaming else super().process_response(request, response)
