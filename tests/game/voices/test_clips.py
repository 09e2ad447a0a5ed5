import json
import tomllib
from random import Random

import pytest
from django.utils import translation

from accounts.models import Voice
from game import engine
from game.characters import CHARACTERS
from game.engine import Action, Do, Phase, Rules
from game.engine.cards import RANK_NAMES
from game.engine.combinations import Combination, Kind, Power
from game.engine.moves import Play
from game.engine.state import Event
from game.engine.variants.two import MOST_GRABS
from game.tables.play.talk import PHRASES
from game.voices.clips import clips_of
from game.wording import CALLS, DECLINES
from tests.support.site import ROOT

VOICES = ROOT / "static" / "voices"
CLIPS = json.loads((VOICES / "clips.json").read_text())
LINES = tomllib.loads((ROOT / "game" / "voices" / "lines.toml").read_text())


def played(kind, rank=0, power=Power.PLAIN):
    return Event(0, Do.PLAY, Phase.PLAYING, Play(Combination(kind, rank, 1, power), (), ()))


def every_event():
    yield from (Event(0, do, Phase.PLAYING) for do in CALLS)
    yield from (Event(0, Do.PASS, phase) for phase in DECLINES)
    yield from (Event(0, Do.BID, Phase.BIDDING, points=points) for points in (1, 2, 3))
    yield Event(0, Do.DOUBLE, Phase.DOUBLING, times=4)
    yield from (played(kind, rank) for kind in Kind for rank in range(13))
    yield from (played(Kind.SINGLE, RANK_NAMES.index(joker)) for joker in ("BJ", "RJ"))
    yield from (played(Kind.BOMB, power=power) for power in Power)


def test_there_is_a_line_for_every_call_play_and_phrase_and_no_other():
    names = {name for e in every_event() for left in (1, 2) for name in clips_of(e, left)}
    grab = Event(0, Do.GRAB, Phase.GRABBING)
    names.update(*(clips_of(grab, 0, conceded) for conceded in range(1, MOST_GRABS + 1)))
    names.update(*(clips_of(played(Kind.PAIR), left, 3) for left in (1, 2)))
    assert names | {f"phrase-{key}" for key in PHRASES} == set(LINES)
    with translation.override("zh-hans"):
        assert all(LINES[f"phrase-{key}"] == str(words) for key, words in PHRASES.items())


@pytest.mark.parametrize("wild", ["card", "rank"])
def test_plays_with_wild_cards_have_lines(wild):
    rules, rng = Rules.of("classic", wild=wild), Random(wild)
    for seed in range(30):
        state = engine.start(rules, engine.shuffle(rules, seed=str(seed)))
        state = engine.apply(state, Action(state.waiting[0], Do.BID, points=3))
        while state.waiting:
            view = engine.view_of(state, seat := state.waiting[0])
            moves = view.moves(cheapest_wings=True) if state.phase is Phase.PLAYING else []
            action = view.action_for(rng.choice(moves)) if moves else Action(seat, Do.PASS)
            state = engine.apply(state, action)
        assert {name for e in view.history for name in clips_of(e)} <= set(LINES)


def test_a_seat_says_what_it_played_and_then_its_warning():
    assert [LINES[name] for name in clips_of(played(Kind.PAIR), 1)] == [
        "对三",
        "我就剩一张牌了",
    ]
    assert clips_of(Event(0, Do.AUTOPLAY, Phase.PLAYING, on=True)) == []


@pytest.mark.parametrize("voice", Voice.values)
def test_each_voice_ships_every_line_in_under_a_megabyte(voice):
    pack = (VOICES / f"{voice}.mp3").read_bytes()
    shipped = {name: [each["text"] for each in line] for name, line in CLIPS[voice].items()}
    assert shipped == {name: [t] if isinstance(t, str) else t for name, t in LINES.items()}
    spans = sorted({tuple(each["bytes"]) for line in CLIPS[voice].values() for each in line})
    assert [start for start, _ in spans] == [0, *(end for _, end in spans[:-1])]
    assert spans[-1][1] == len(pack) < 1_000_000
    assert {pack[start : start + 2] for start, _ in spans} == {b"\xff\xf3"}, "MP3 frames"


def test_bots_speak_in_both_voices():
    assert {character.voice for character in CHARACTERS} == set(Voice.values)
