"""What the apps above this one know about a player. They append to these in AppConfig.ready()."""

from collections.abc import Callable, Collection

from django.http import HttpRequest
from django.utils.safestring import SafeString

from accounts.models import Player

# Coins that he has paid and can still take back. Relief counts them as his.
refundable_coins: list[Callable[[Player], int]] = []

# Why his account cannot be deleted or expire just now, in words for him; or None. He is locked.
closing_vetoes: list[Callable[[Player], str | None]] = []

# Told when his coins or experience change other than by a hand. He is locked and up to date.
balance_watchers: list[Callable[[Player], object]] = []

# Remove his name from other rows. They run in the closing transaction, on the anonymised player.
scrubbers: list[Callable[[Player], object]] = []

# HTML for his page in the admin. It stands outside any form, and checks its own permissions.
player_admin_panels: list[Callable[[HttpRequest, Player], SafeString]] = []

# A name and a page for each of these ledger references that it knows, for his statement.
statement_links: list[Callable[[Collection[str]], dict[str, tuple[str, str]]]] = []
