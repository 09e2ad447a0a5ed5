"""The Django project: settings, URLs, the ASGI application and the `ddz` command."""

__version__ = "0.3.0"
