"""Ratings and careers that were stored before the bound, and before ranked play had a line."""

import json
from pathlib import Path

from tests.promises.conftest import StoredSite
from tests.promises.test_stored_data import audit, on_both, url_of

RATINGS = "SELECT player_id, rating, weight, hands, best FROM ranked_standing ORDER BY id"
LEDGER = "SELECT key, amount FROM accounts_transfer ORDER BY id"
ARENA_TASK = (
    "SELECT player_id, count FROM accounts_taskprogress JOIN accounts_task"
    " ON accounts_task.id = task_id WHERE scope = 'tournament' ORDER BY player_id"
)


@on_both
def test_ratings_and_the_switch_stay_and_ranked_hands_leave_the_tournaments_line(
    database, request, tmp_path
):
    stored = StoredSite(Path(__file__).with_name("5555a9d.tar.xz"), tmp_path)
    site = stored.site(DATABASE_URL=url_of(database, request))
    if database == "postgresql":
        site.sql((stored.folder / "postgresql.sql").read_text())
    before = site.sql(RATINGS), site.sql(LEDGER)
    assert site.sql(ARENA_TASK) == [(1, 5), (2, 2), (5, 2), (18, 1)]
    assert site.ddz("migrate").returncode == 0
    assert (site.sql(RATINGS), site.sql(LEDGER)) == before
    assert site.sql("SELECT allows_acquaintances FROM ranked_rankedsettings") == [(True,)]
    assert site.sql("SELECT DISTINCT is_bounded FROM ranked_rankedhand") == [(False,)]
    hands = {
        player: {
            line: sum(n for n, _ in roles.values()) for line, roles in json.loads(text).items()
        }
        for player, text in site.sql("SELECT player_id, CAST(results AS TEXT) FROM game_career")
    }
    assert (hands[1]["tournament"], hands[1]["ranked"]) == (3, 22)
    assert (hands[2], hands[18]) == ({"ranked": 2}, {"tournament": 1})
    assert site.sql(ARENA_TASK) == [(1, 5), (2, 0), (5, 0), (18, 1)]  # a finished one stays
    audit(site)
