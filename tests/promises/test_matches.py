"""Matches that a release stored wrongly are repaired. test_stored_data.py audits and plays them."""

from tests.promises.conftest import RELEASES, StoredSite

SCORES = """SELECT match_id, sum(delta), max(owner_id <> player_id)
  FROM friends_matchresult JOIN game_handseat ON seat_id = id
  GROUP BY match_id, owner_id, bot_number ORDER BY 1, 2"""


def test_a_removed_bots_points_come_back_and_a_hand_over_is_found(tmp_path):
    (archive,) = (each for each in RELEASES if each.name.startswith("5555a9d"))
    site = StoredSite(archive, tmp_path).site()
    old = "SELECT match_id, sum(points) FROM friends_matchscore GROUP BY 1"
    assert site.sql(old) == [(59, -12), (63, 0), (65, -6)]
    assert site.ddz("migrate").returncode == 0
    scores = site.sql(SCORES)
    assert [points for match, points, _ in scores if match == 59] == [-21, 3, 6, 12]
    assert [points for match, points, _ in scores if match == 65] == [-24, 6, 6, 12]
    assert [(match, points) for match, points, is_taken in scores if is_taken] == [
        (59, -21),
        (65, 12),
    ]
