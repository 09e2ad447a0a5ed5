class Refusal(Exception):
    """Nothing was changed. The message says why, in the reader's language."""
