import secrets

LENGTH = 12
_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"


def new_slug() -> str:
    """Draws an id for a URL: 60 random bits, so that nobody can guess or count them."""
    return "".join(secrets.choice(_ALPHABET) for _ in range(LENGTH))
