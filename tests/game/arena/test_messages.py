import json
import random

import msgspec
import pytest
from fastjsonschema import JsonSchemaException

from game.arena import messages
from game.engine import Action, Do, Rules, apply, view_of
from tests.game.arena.support import SCHEMA, checked
from tests.game.bots.hands import RULE_SETS, random_hand, with_hidden_cards_reshuffled

CLASSIC = Rules.of("classic")
ALL_RULES = RULE_SETS | {"two": Rules.of("two"), "super": Rules.of("happy", super_double=True)}
each_rule_set = pytest.mark.parametrize("rules", ALL_RULES.values(), ids=ALL_RULES)


def test_the_published_schema_is_that_of_the_code():
    assert json.loads(SCHEMA.read_text()) == messages.schema()


@pytest.mark.parametrize(
    "message",
    [
        {"type": "hello", "version": "1", "name": ""},
        {"type": "turn"},
        {"question": "a.1", "action": {"do": "play", "cards": "3X"}},
    ],
)
def test_the_schema_refuses_what_is_no_message(message):
    with pytest.raises(JsonSchemaException):
        checked(json.dumps(message))


@each_rule_set
def test_a_turn_holds_the_whole_view_and_every_legal_action(rules):
    for state, taken in random_hand(rules, 1):
        view = view_of(state, taken.seat)
        line = messages.encode(messages.turn(view, "a", "a.1", 1000))
        assert messages.view_from(msgspec.json.decode(line, type=messages.Turn).view) == view
        answers = [json.dumps({"question": "", "action": each}) for each in checked(line)["legal"]]
        actions = [messages.read_answer(each, taken.seat, rules)[1] for each in answers]
        assert taken in actions
        assert len({apply(state, action).history[-1] for action in actions}) == len(actions)
    end = view_of(apply(state, taken), 0)
    result = messages.result(end, "a")
    assert checked(messages.encode(result))["deltas"] == list(end.settlement.deltas)
    assert messages.view_from(result.view) == end


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_a_turn_is_the_same_wherever_the_hidden_cards_lie(rules):
    chance = random.Random(0)
    for state, taken in random_hand(rules, 2):
        other = with_hidden_cards_reshuffled(state, taken.seat, chance)
        one, two = (messages.turn(view_of(s, taken.seat), "", "", 0) for s in (state, other))
        assert one == two


def test_an_answer_is_read_as_leniently_as_a_record():
    line = '{"question": "q", "action": {"do": "PLAY", "cards": ["10s", "10h"]}, "note": 1}'
    assert messages.read_answer(line, 2, CLASSIC) == ("q", Action(2, Do.PLAY, ("TS", "TH")))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"\xff", "not JSON"),
        ("[" * 4000, "not JSON"),
        ("9" * 4096, "not JSON|must be a JSON object"),
        (" " * 5000, "at most 4096"),
        ("[]", "the answer: must be a JSON object"),
        ('{"action": {"do": "pass"}}', "question: is missing"),
        ('{"question": 1, "action": {"do": "pass"}}', "question: must be a string"),
        ('{"question": "q", "action": "pass"}', "action: must be a JSON object"),
        ('{"question": "q", "action": {"do": "bid"}}', "action.points: is missing"),
        ('{"question": "q", "action": {"do": "play", "cards": "1S"}}', 'no card "1S"'),
        ('{"question": "q", "action": {"do": "pass", "seat": 1}}', "must be 0, the program's own"),
        ('{"question": "q", "action": {"do": "auto"}}', "not one that a program is offered"),
        ('{"question": "q", "action": {"do": "reveal", "dealt": 1}}', "not one that a program"),
    ],
    ids=range(13),
)
def test_a_bad_answer_is_refused_with_its_cause(line, cause):
    with pytest.raises(messages.Malformed, match=cause):
        messages.read_answer(line, 0, CLASSIC)
