import copy
import json
from math import prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine import Phase, Rules, settle, shuffle
from game.records.parsing import parse_record
from game.records.record import Record
from game.records.verdicts import judge
from tests.game.engine.random_play import EVERY_RULE_SET, TWO, random_hand
from tests.game.records.samples import EXAMPLES, LINE, RECORD, verdicts
from tests.support.site import ROOT

HANDS = RECORD["hands"]


def acting(**action):
    return {"actions": [{"seat": 0, "do": "bid", "points": 3}, {"seat": 0, **action}]}


def ruled(mode="classic", **rules):
    return {"rules": {"mode": mode, **rules}}


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["note"])
def test_worked_example(example):
    verdict = judge(example)
    assert {key: verdict.get(key) for key in example["expect"]} == example["expect"]
    assert ("stars" in verdict) == ("stars" in example["expect"])


@pytest.mark.parametrize("rules", EVERY_RULE_SET.values(), ids=EVERY_RULE_SET)
def test_an_exported_hand_reads_back_and_settles_as_it_did(rules):
    for seed in range(10):
        (*_, end), actions = random_hand(rules, seed)
        record = Record(rules, end.deal._replace(face_up=None), end.purses, tuple(actions))
        saved = json.loads(json.dumps(record.as_dict()))
        assert parse_record(saved) == record
        if end.phase is Phase.FINISHED:
            assert judge(saved)["deltas"] == list(settle(end).deltas)


def test_the_breakdown_explains_each_farmers_multiplier():
    verdict = judge(EXAMPLES[1])
    assert verdict["multipliers"] == [48, 48, 12]
    for farmer in (1, 2):
        lines = [line for line in verdict["breakdown"] if line.get("seat", farmer) == farmer]
        assert prod(line["times"] for line in lines) == verdict["multipliers"][farmer]
    assert judge(RECORD | {"balances": [9, 9, 99]})["limits"] == [{"limit": "purse", "seat": 1}]


def test_each_reading_offered_for_an_ambiguous_play_is_legal():
    example = next(each for each in EXAMPLES if "It must be named" in each["note"])
    first, second = judge(example)["readings"]
    for play in (first, second):
        assert judge(example | {"actions": [example["actions"][0], play]})["waiting"] == [1]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"format": 2}, "format: must be 1, not 2"),
        ({"format": True}, "format: must be a whole number, not true"),
        ({"rules": {}}, "rules.mode: is missing"),
        ({"rules": "classic"}, "rules: must be a JSON object"),
        (ruled("fast"), 'rules.mode: "fast" is unknown'),
        (ruled(bombs=True), 'rules: "bombs" is no rule'),
        (ruled(deal="cut"), 'rules.deal: "cut" is unknown; use one of even, clumped'),
        (ruled(rate=0), "rules.rate: must be at least 1"),
        (ruled(rate=2.5), "rules.rate: must be a whole number, not 2.5"),
        (ruled(rate=float("nan")), "rules.rate: must be a whole number, not NaN"),
        (ruled(reveal=1), "rules.reveal: must be true or false"),
        (ruled(farmer_cap=50), "rules.farmer_cap: goes with happy rules only"),
        (ruled("happy", landlord_cap=0), "rules.landlord_cap: must be at least 1"),
        (ruled("happy", wild="card"), "rules.wild: cannot be card with happy rules"),
        (ruled("happy", challenge=True), "rules.challenge: does not go with happy"),
        (ruled("happy", forced_landlord=True), "rules.forced_landlord: does not go with happy"),
        (ruled(wild="card"), "bottom: must have 4 cards, not 3"),
        (ruled(wild="rank"), "wild_rank: is missing"),
        (ruled(wild="rank") | {"wild_rank": "BJ"}, "wild_rank: must be one rank from 3 to 2"),
        ({"wild_rank": "7"}, "wild_rank: goes only with"),
        ({"hands": HANDS[:2]}, "hands: must have one entry for each of the 3 seats, not 2"),
        ({"hands": [HANDS[0][3:], *HANDS[1:]]}, "hands[0]: must have 17 cards, not 16"),
        ({"bottom": "TC JD 3S"}, "bottom: 3S is dealt twice; it is in hands[0] already"),
        ({"bottom": "TC JD WW"}, "bottom: WW is in the deck only with"),
        ({"bottom": "TC JD 1S"}, 'bottom: there is no card "1S"'),
        ({"bottom": "TC JD \ud800"}, "bottom: there is no card"),
        ({"first": -1}, "first: there is no seat -1"),
        ({"first": False}, "first: must be a whole number"),
        ({"balances": [5, -1, 5]}, "balances[1]: must be 0 or more"),
        ({"balances": []}, "balances: must have one entry for each"),
        ({"actions": {}}, "actions: must be a list"),
        ({"actions": ["pass"]}, "actions[0]: must be a JSON object"),
        (acting(do="pass", seat=3), "actions[1].seat: there is no seat 3"),
        (acting(do="fold"), 'actions[1].do: "fold" is unknown'),
        (acting(do="bid"), "actions[1].points: is missing"),
        (acting(do="play", cards=3), "actions[1].cards: must be cards"),
        (acting(do="play", cards="3S", **{"as": "X"}), 'actions[1].as: there is no rank "X"'),
        (acting(do="reveal", dealt=0), "actions[1].dealt: must be from 1 to 17"),
        (acting(do="reveal", dealt=18), "actions[1].dealt: must be from 1 to 17"),
        (acting(do="autoplay"), "actions[1].on: is missing"),
    ],
)
def test_an_invalid_record_names_the_place_and_the_cause(change, reason):
    verdict = judge(RECORD | change)
    assert verdict["status"] == "invalid"
    assert verdict["reason"].startswith(reason)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"hands": HANDS}, "hands: must have one entry for each of the 2 seats, not 3"),
        ({"balances": [5, 5, 5]}, "balances: must have one entry for each of the 2 seats"),
        ({"bottom": "3S 3H 3D"}, 'bottom: 3S is not in the deck with "mode": "two"'),
        ({"first": 2}, "first: there is no seat 2; the seats are 0 and 1"),
        (acting(do="pass", seat=2), "actions[1].seat: there is no seat 2"),
        (ruled("two", reveal=True), "rules.reveal: does not go with the two-player game"),
    ],
)
def test_a_record_for_two_has_two_seats_and_its_own_deck(change, reason):
    record = Record(TWO, shuffle(TWO, "seed"), None, ()).as_dict()
    assert judge(record) == {"status": "unfinished", "waiting": [record["first"]]}
    assert judge(record | change)["reason"].startswith(reason)


@pytest.mark.parametrize(
    "action",
    [
        {"do": "play", "cards": ""},
        {"do": "play", "cards": "3S 3S"},
        {"do": "play", "cards": "WW"},
        {"do": "play", "cards": "3S", "as": "4"},
        {"do": "reveal", "dealt": 3},
        {"do": "double"},
        {"do": "auto", "cards": "3S 3H"},
    ],
)
def test_a_well_formed_action_that_breaks_a_rule_is_illegal(action):
    verdict = judge(RECORD | ruled(challenge=False) | acting(**action))
    assert (verdict["status"], verdict["at"]) == ("illegal", 1)


@pytest.mark.parametrize(
    "bottom",
    ["tc jd kh", "10C,JD, KH,", " TC\tJD   KH ", "１０Ｃ，JD\u3000KH", "10♣、J♦、K♥\ufe0f"],
)
def test_cards_as_people_type_them(bottom):
    assert judge(RECORD | {"bottom": bottom}) == judge(RECORD)


def test_the_manuals_example():
    page = (ROOT / "docs" / "records.md").read_text("utf-8")
    [verdict] = verdicts(page.split("```json")[1].split("```")[0])
    assert json.dumps(verdict) in page


def test_a_guided_move_is_read_with_its_cards():
    switch = {"seat": 0, "do": "autoplay", "on": True}
    actions = [*RECORD["actions"][:-1], RECORD["actions"][-1] | {"do": "auto"}]
    guided = {"rules": RECORD["rules"] | {"guided_auto": True}, "actions": actions}
    assert judge(RECORD | guided)["status"] == "illegal"
    actions.insert(-1, switch)
    assert judge(RECORD | guided) == judge(RECORD)


def test_a_record_names_the_later_options_only_when_they_are_on():
    later = {"loose_wings": True, "guided_auto": True, "deal": "clumped"}
    plain = Rules.of("classic").as_dict()
    assert not later.keys() & plain.keys()
    assert Rules.of("classic", **later).as_dict() == plain | later


def test_other_keys_are_ignored():
    actions = [action | {"at": 1.5, "on": "time"} for action in RECORD["actions"]]
    extras = {"names": 7, "face_up": [], "balances": None, "actions": actions}
    assert judge(RECORD | extras) == judge(RECORD)


def test_a_number_too_long_to_convert_is_invalid_only_where_it_is_needed():
    huge = "9" * 5000
    assert verdicts(LINE.replace('"rate": 10', f'"rate": {huge}'))[0]["status"] == "invalid"
    assert verdicts(f'{{"id": {huge}, {LINE[1:]}') == [judge(RECORD)]


JSON_VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 20)
    | st.integers()
    | st.floats()
    | st.text(st.characters(exclude_categories=()), max_size=5)
    | st.sampled_from(["play", "auto", "reveal", "happy", "rank", "WW", "3S 3H", "7", "BJ RJ"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


def places_in(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places_in(value[key])


@settings(max_examples=300)
@given(st.integers(0, len(EXAMPLES) - 1), st.randoms(), JSON_VALUES, st.booleans())
def test_any_value_in_any_place_gets_a_verdict(index, rng, value, is_removed):
    record = copy.deepcopy(EXAMPLES[index])
    parent, key = rng.choice(list(places_in(record)))
    parent[key] = value
    if is_removed:
        del parent[key]
    [verdict] = verdicts(json.dumps(record))
    assert ("reason" in verdict) == (verdict["status"] in ("illegal", "invalid"))


@pytest.mark.parametrize("is_offered", [True, False])
def test_a_super_double_needs_its_option(is_offered):
    said = [(0, "call"), (1, "pass"), (2, "pass")]
    actions = [{"seat": seat, "do": do} for seat, do in said]
    actions.append({"seat": 1, "do": "double", "times": 4})
    record = RECORD | ruled("happy", super_double=is_offered) | {"first": 0, "actions": actions}
    assert judge(record)["status"] == ("unfinished" if is_offered else "illegal")
    assert ("super_double" in parse_record(record).as_dict()["rules"]) is is_offered
    assert parse_record(record).as_dict()["actions"] == actions
    assert "happy rules only" in str(judge(RECORD | ruled(super_double=True)))
