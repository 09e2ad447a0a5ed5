"""A program's use of all that docs/reference.md offers. Add to this; never change what it uses."""

import json
import re
import shlex
import sys
from pathlib import Path

import pytest

from game.bots import Level, decide
from game.bots.analysis import win_chance, win_chances
from game.engine import (
    Action,
    Deal,
    Do,
    IllegalAction,
    InvalidRules,
    Phase,
    Refusal,
    Rules,
    Settlement,
    State,
    View,
    apply,
    settle,
    shuffle,
    start,
    view_of,
)
from tests.game.bots.hands import require_training_group
from tests.promises.conftest import RELEASES, as_if_written_today
from tests.support.site import ROOT, Site

on_one_release = pytest.mark.parametrize("stored", RELEASES[:1], indirect=True, ids=["stored"])
PAGES = {
    "/": "/",
    "/rules/": "/rules/",
    "/titles/": "/titles/",
    "/friends/": "/friends/",
    "/watch/": "/watch/",
    "/friends/list/": "/friends/list/",
    "/players/NUMBER/add/": "/players/1/add/",
    "/matches/": "/matches/",
    "/tables/ID/": "/tables/{table}/",
    "/tables/ID/join/": "/tables/{table}/join/",
    "/ranked/": "/ranked/",
    "/daily/": "/daily/",
    "/daily/DATE/": "/daily/{today}/",
    "/tournaments/": "/tournaments/",
    "/tournaments/ID/": "/tournaments/{tournament}/",
    "/tournaments/ID/projector/": "/tournaments/{tournament}/projector/",
    "/hands/ID/": "/hands/{hand}/?move=3",
    "/hands/ID/record.json": "/hands/{hand}/record.json",
    "/hands/ID/coach/": "/hands/{hand}/coach/?seat=1",
    "/hands/ID/play/": "/hands/{hand}/play/?seat=1&move=3",
    "/learn/": "/learn/",
    "/drills/": "/drills/",
    "/puzzles/": "/puzzles/",
    "/puzzles/NUMBER/": "/puzzles/1200/",
    "/solver/": "/solver/",
    "/analysis/": "/analysis/",
    "/programs/": "/programs/",
    "/leaderboard/": "/leaderboard/",
    "/leaderboard/BOARD/": "/leaderboard/level/",
    "/players/NUMBER/": "/players/1/",
    "/players/NUMBER/hands/": "/players/1/hands/",
    "/tasks/": "/tasks/",
    "/pets/": "/pets/",
    "/login/": "/login/",
    "/register/": "/register/",
    "/account/": "/account/",
    "/account/statement/": "/account/statement/",
    "/account/hands.jsonl": "/account/hands.jsonl",
    "/recover/": "/recover/",
    "/entrance/": "/entrance/?code=ABCDEF",
    "/admin/": "/admin/",
    "/healthz": "/healthz",
    "/metrics": "/metrics",
}
BOARDS = ("level", "coins", "wins", "win-rate", "today", "week", "tournaments", "rating")
METRICS = ("ddz_sockets", "ddz_move_seconds", "ddz_sockets_turned_away_total", "ddz_tables")
DOS = "BID CALL GRAB DOUBLE CHALLENGE FOLLOW COUNTER REVEAL PLAY PASS AUTO AUTOPLAY"
PHASES = "DEALING BIDDING CHALLENGING FOLLOWING CALLING GRABBING DOUBLING PLAYING FINISHED REDEAL"
REFUSALS = (
    "HAND_OVER NOT_YOUR_TURN NOT_NOW BID_TOO_LOW MUST_LEAD NO_CARDS NOT_HELD NO_COMBINATION "
    "NO_FOUR_WITH_TWO WRONG_KIND TOO_LOW AMBIGUOUS WRONG_STAND_IN NO_REVEAL REVEAL_TAKEN "
    "REVEAL_TOO_LATE "
)


def test_every_page_and_setting_and_command_in_the_reference_is_used_here():
    reference, here = (ROOT / "docs/reference.md").read_text(), Path(__file__).read_text()
    assert set(re.findall(r"`(/[\w/.]*)`", reference)) == set(PAGES)
    names = re.findall(r"`((?:DDZ_\w+|\w+_URL))`|^\| `(\w+)|(--\w[\w-]*)", reference, re.MULTILINE)
    assert [name for name in map("".join, names) if not re.search(rf"{name}\b", here)] == []


@on_one_release
def test_the_pages_of_a_site_that_is_served_with_every_setting(stored, redis):
    site = stored.site(
        DATABASE_URL=f"sqlite:///{stored.folder}/ddz.sqlite3",
        REDIS_URL=redis.url,
        DDZ_DATA_DIR=str(stored.folder / "elsewhere"),
        DDZ_SECRET_KEY=(stored.folder / "secret_key").read_text(),
        DDZ_TIME_ZONE="Europe/Paris",
        DDZ_METRICS_TOKEN="the-operators",
        DDZ_DEBUG="1",
        DJANGO_SUPERUSER_PASSWORD="a long pass phrase",
    )
    site.environment["DDZ_PUBLIC_URL"] = site.url
    site.serve_with = ["--host", "127.0.0.1"]  # after serve --port
    as_if_written_today(site)
    site.start()
    try:
        assert site.ddz("createsuperuser", "--noinput", "--nickname", "Keeper").returncode == 0
        [(hand, *_)] = site.sql("SELECT slug FROM game_hand WHERE status = 'finished' LIMIT 1")
        [(tournament,)] = site.sql("SELECT slug FROM tournaments_tournament LIMIT 1")
        ids = {"table": stored.facts["tables"]["host"], "hand": hand, "tournament": tournament}
        guest, operator = stored.visitor(site, "guest"), stored.visitor(site, "friend")
        guest.post("/daily/prepare/")
        [(ids["today"],)] = site.sql("SELECT min(date) FROM daily_day")
        for path in (*PAGES.values(), *(f"/leaderboard/{board}/" for board in BOARDS)):
            if path not in ("/admin/", "/metrics", "/account/hands.jsonl", PAGES["/entrance/"]):
                path = path.format(**ids)
                assert guest.get(path)[0] == path.partition("?")[0]
        assert guest.get(PAGES["/entrance/"])[0] == "/"  # since this site is open
        records = stored.visitor(site, "host").get("/account/hands.jsonl")[1].splitlines()
        assert {json.loads(line)["format"] for line in records} == {1}
        operator.post("/admin/login/", username="Keeper", password="a long pass phrase")
        assert operator.get("/admin/")[0] == "/admin/"
        assert json.loads(guest.get("/healthz")[1]) == {"status": "ok"}
        metrics = site.request("/metrics", {"Authorization": "Bearer the-operators"}).content
        assert [name for name in METRICS if f"# TYPE {name} ".encode() not in metrics] == []
        assert site.request("/", {"Host": "other.example"}).status == 400
        assert b"DEBUG = True" in site.request("/no-such-page/").content
        assert "Europe/Paris" in site.ddz("diffsettings").stdout
        assert (stored.folder / "elsewhere").is_dir()
    finally:
        site.stop()


@on_one_release
def test_the_commands_that_keep_a_site(stored, tmp_path_factory):
    ddz = [Path(sys.executable).with_name("ddz")]
    old, new = stored.site(program=ddz), Site(tmp_path_factory.mktemp("new"))
    assert old.ddz("backup", stored.folder / "copy").returncode == 0
    assert old.ddz("backup", stored.folder).returncode == old.ddz("backup").returncode == 0
    assert re.fullmatch(r"ddz \d+\.\d+\.\d+\n", old.ddz("--version").stdout)
    assert new.ddz("restore", stored.folder / "copy").returncode == 0
    assert new.ddz("audit").returncode == 0
    assert new.ddz("export", stored.folder / "public").returncode == 0
    assert '"finished"' in new.ddz("referee", stored.folder / "public").stdout
    assert new.ddz("audit", "--days", "7").returncode == 0
    assert new.sql("SELECT nickname FROM accounts_player WHERE id = 1") == [("老王",)]


@pytest.mark.parametrize("level", ["easy", "normal", "master", "hint"])
def test_the_referee(stored, level):
    record = json.loads((stored.folder / "records.jsonl").read_text().splitlines()[0])
    (stored.folder / "begun").write_text(json.dumps(record | {"actions": []}))
    outcome = stored.site().ddz("referee", stored.folder / "begun", "--suggest", level)
    assert (outcome.returncode, json.loads(outcome.stdout)["suggest"]["seat"]) == (
        0,
        record["first"],
    )


def test_the_arena(tmp_path):
    options = "--deals 2 --seed x --mode happy --wild rank --four-with-two --auction"
    outcome = Site(tmp_path).ddz(
        "arena", "easy", "master", *options.split(), "--cards-by", "normal"
    )
    assert (outcome.returncode, "master" in outcome.stdout) == (0, True)
    referee = shlex.join(
        [str(Path(sys.executable).with_name("ddz")), "referee", "--suggest=easy", "-"]
    )
    options = "--deals 2 --loose-wings --clumped --mode happy --super-double"
    assert Site(tmp_path).ddz("arena", "hint", f"pipe:{referee}", *options.split()).returncode == 0


def test_the_solver_and_the_puzzles(tmp_path):
    options = "--beat 666689 --four-with-two --loose-wings"
    outcome = Site(tmp_path).ddz("solve", "777734", "BR", *options.split())
    assert json.loads(outcome.stdout) == {"winning": ["347777"]}
    first = json.loads(Site(tmp_path).ddz("puzzles", "export").stdout.splitlines()[0])
    assert first.items() >= {"id": 1, "mine": "44J", "theirs": "TJJ", "solution": "J"}.items()


def test_training_takes_its_flags(tmp_path):
    """It stops at its folder here. tests/game/bots/training runs it to the end."""
    require_training_group()
    (tmp_path / "file").touch()
    flags = (
        "--games",
        "1",
        "--players",
        "3",
        "--seed",
        "1",
        "--start",
        ROOT / "game/bots/master.npz",
    )
    outcome = Site(tmp_path).ddz("train", tmp_path / "file/run", *flags)
    assert "Not a directory" in outcome.stderr


def test_the_engine_and_the_bots():
    with pytest.raises(InvalidRules):
        Rules.of("happy", wild="card")
    rules = Rules.of(mode="happy", rate=10, wild="rank", four_with_two=True, farmer_cap=100)
    dealt = shuffle(rules, seed="any text", randomness=("", "", ""))
    assert shuffle(rules, "any text") == dealt
    assert " ".join(dealt.bottom) == "5D JH 7C"
    deal = Deal(
        hands=dealt.hands,
        bottom=dealt.bottom,
        first=dealt.first,
        wild_rank=dealt.wild_rank,
        face_up=dealt.face_up,
    )
    state = start(rules, deal, purses=(5000, 5000, 5000))
    assert (type(state), state.phase, state.waiting) == (State, Phase.CALLING, (deal.first,))
    with pytest.raises(IllegalAction) as refused:
        apply(state, Action(seat=deal.first, do=Do.PLAY, cards=("3S",), stand_ins=()))
    assert isinstance(refused.value.reason, Refusal)
    state = apply(state, Action(deal.first, Do.CALL, points=0, dealt=0, on=False))

    chances = []
    while not state.is_over:
        seat = state.waiting[0]
        view = view_of(state, seat)
        assert (type(view), view.phase, view.waiting) == (View, state.phase, state.waiting)
        assert (set(view.cards), view.landlord) == (set(state.hands[seat]), state.landlord)
        assert (view.counts, view.bids) == (tuple(map(len, state.hands)), ())
        action = decide(view, [Level.EASY, Level.NORMAL, Level.MASTER][seat])
        assert action.do in view.offers
        if view.phase is Phase.PLAYING:
            (best, chance), *_ = win_chances(view)
            assert win_chance(view, best) == pytest.approx(chance, abs=1e-4)
            chances.append(chance)
        state = apply(state, action)
    assert 0 <= min(chances) < max(chances) <= 1

    watched, result = view_of(state, None), settle(state)
    assert (watched.bottom, watched.wild_rank) == (deal.bottom, deal.wild_rank)
    assert (type(result), result.landlord, sum(result.deltas)) == (Settlement, state.landlord, 0)
    assert result.landlord_won == (result.deltas[result.landlord] > 0)
    assert len(result.multipliers) == len(result.stars) == 3


@pytest.mark.parametrize(("kind", "names"), [(Do, DOS), (Phase, PHASES), (Refusal, REFUSALS)])
def test_no_member_is_lost(kind, names):
    assert set(names.split()) <= set(kind.__members__)


def test_a_program(tmp_path, monkeypatch):
    """tests/game/programs/test_socket.py plays by these names, and by the socket's address."""
    monkeypatch.setenv("DDZ_TOKEN", "any")
    options = ("--rated", "1", "--rules", "standard,loose,classic,happy,wild,two")
    outcome = Site(tmp_path).ddz("connect", url := Site(tmp_path).url, "easy", *options)
    assert f"cannot connect to ws{url[4:]}/ws/programs/1/" in outcome.stderr
