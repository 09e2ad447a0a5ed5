"""The long tests for which CI has no time. They are run before a release, with `-m thorough`.

Most repeat one that CI does run, on the other database, for the older release or in English.
"""

import re

_TESTS = [
    r"browser/test_relief.*\[en-GB",
    r"browser/test_table_hands.*each_wild_room",
    r"browser/test_tournament\.py",
    r"chaos/test_kills.*(killed_in_turn|killed_at_random)",
    r"chaos/test_many_processes.*\[on_sqlite",
    r"chaos/test_(postgresql|programs|repeats|restarts)\.py",
    r"chaos/test_tournament.*on_postgres",
    r"ddz_site/backups/test_slips.*(\[postgresql|\[closed terminal|start_together)",
    r"game/bots/training/",
    r"other_browsers/.*\[firefox",
    r"promises/.*619a3c9-postgresql",
    r"promises/test_stored_data.*backup_is_restored.*619a3c9",
    r"promises/test_stored_ratings.*\[postgresql",
    r"promises/test_upgrades.*another_time_zone.*619a3c9",
    r"proxies/",
    r"slips/test_upgraded_guests.*(619a3c9|postgresql)",
]
THOROUGH = re.compile(f"tests/({'|'.join(_TESTS)})")
