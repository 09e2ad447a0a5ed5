import pytest

from game.engine import Rules, shuffle
from game.records.record import Proof, Record
from game.records.verdicts import judge

PROOF = Proof("5eed" * 16, ("player:12", "bot", "player:7"), ("a1b2", "", "c3d4"))


def proven(proof=PROOF, **options):
    rules = Rules.of("classic", wild="rank", **options)
    deal = shuffle(rules, proof.seed, proof.randomness)
    return Record(rules, deal, None, (), ("甲", "乙", "丙"), proof).as_dict()


def test_a_deal_that_follows_from_its_proof_is_verified():
    record = proven()
    assert judge(record)["proof"] == "verified"
    del record["face_up"]
    assert judge(record)["proof"] == "verified"


def test_a_clumped_deal_is_verified_only_as_one():
    record = proven(deal="clumped")
    assert judge(record)["proof"] == "verified"
    del record["rules"]["deal"]
    assert judge(record)["reason"].startswith("hands[0]: ")


def test_each_changed_part_is_named():
    record = proven()
    hands, proof = record["hands"], record["proof"]
    changes = [
        ("proof.commitment", {"proof": proof | {"seed": "00"}}),
        ("proof.commitment", {"proof": proof | {"seats": proof["seats"][::-1]}}),
        ("hands[0]", {"proof": proof | {"randomness": ["", "", ""]}}),
        ("hands[1]", {"hands": [hands[0], hands[2], hands[1]]}),
        ("bottom", {"bottom": record["bottom"].split()[::-1]}),
        ("first", {"first": (record["first"] + 1) % 3}),
        ("wild_rank", {"wild_rank": "3" if record["wild_rank"] != "3" else "4"}),
        ("face_up", {"face_up": record["bottom"][:2]}),
        ("proof", {"proof": proof | {"seed": "\ud800"}}),
    ]
    for place, change in changes:
        assert judge(record | change)["reason"].startswith(f"{place}: ")


def test_a_commitment_that_could_be_opened_as_another_seed_is_refused():
    assert judge(proven(PROOF._replace(seed="one|two")))["status"] == "invalid"


@pytest.mark.parametrize(
    "proof", ["abc", [], {"seed": "00", "hash": "ff"}, PROOF.as_dict() | {"seats": [1, 2, 3]}]
)
def test_a_proof_of_another_shape_is_ignored(proof):
    record = proven() | {"proof": proof}
    assert judge(record) == {"status": "unfinished", "waiting": [record["first"]]}
