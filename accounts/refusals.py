from django.core.exceptions import PermissionDenied


class Refusal(Exception):
    """Nothing was changed. The message says why, in the reader's language."""


class Withheld(PermissionDenied):
    """A page that this viewer may not see yet. The error page gives the message as the reason."""
