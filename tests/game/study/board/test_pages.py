import json
from random import Random
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from game.hands import venues
from game.hands.models import Hand
from game.solver.notation import write
from game.solver.position import ranks_of
from tests.game.daily.support import prepare_day
from tests.game.study.board.support import choices, link
from tests.support.hands import store_hand
from tests.support.players import make_player

SEVENTEEN = "33345678TJJQKA22R"
TWENTY = f"{SEVENTEEN}99K"
MIDWAY = {"role": "after", "mine": "3356TJJA2", "theirs_count": "７", "previous_count": "5"}


def board(client, **query):
    return client.get("/analysis/", query, follow=True).text


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ({"mine": "345"}, "say how many cards the others have left"),
        ({"mine": f"{TWENTY}4"}, "at most 20 cards, not 21"),
        (MIDWAY | {"theirs_count": "18"}, "at most 17 cards, not 18"),
        (MIDWAY | {"theirs_count": "x"}, "Enter how many cards are left"),
        (MIDWAY | {"theirs_count": "0"}, "With no cards left, the hand is over"),
        (MIDWAY | {"theirs_count": "18 张"}, "at most 17 cards, not 18"),
        ({"mine": SEVENTEEN, "played": "4"}, "say how many"),
        (MIDWAY | {"theirs": "44"}, "2 of this player&#x27;s cards, but a count of 7"),
        (MIDWAY | {"played": "333"}, "Too many: 3 3 3 3 3."),
        (MIDWAY | {"mine": "3W"}, "the deck has no Wild card"),
        (MIDWAY | {"mine": "3WW W", "wild": "W"}, "Too many: Wild card Wild card"),
        (MIDWAY | {"mode": "two"}, "the deck has no 3."),
        (MIDWAY | {"mode": "happy", "wild": "W"}, "does not go with happy rules"),
        (MIDWAY | {"previous_count": "20"}, "The landlord still has all 20 cards"),
        (MIDWAY | {"mine": SEVENTEEN}, "it cannot be your lead"),
        (MIDWAY | {"bottom": "4444"}, "3 bottom cards, not 4"),
        (MIDWAY | {"previous": "44789", "bottom": "K"}, "That hand lacks K."),
        (MIDWAY | {"beat": "45679", "wild": "9"}, "= 8, = 3"),
        (MIDWAY | {"mine": "55", "mode": "two", "conceded": "2"}, "down to 2 has won"),
        ({"mine": TWENTY, "played": "4"}, "say how many"),
        ({"mine": TWENTY, "played": "4", "theirs_count": 17, "previous_count": 17}, "only 0"),
        ({"mine": "345", "role": "bidding"}, "17 cards. This one has 3."),
        ({"mine": TWENTY, "role": "<b>"}, "&lt;b&gt; is not one of"),
        ({"mine": TWENTY, "mode": "x"}, "x is not one of"),
        ({"mine": TWENTY, "moves": "P_" * 400}, "more moves than any hand"),
        ({"mine": TWENTY, "moves": "3_R"}, "Move 2 does not fit"),
        ({"mine": TWENTY, "moves": "0bid3_9auto", "at": "x"}, "Move 1 does not fit"),
        ({"mine": TWENTY, "moves": "P"}, "you must play"),
        ({"mine": TWENTY, "play": "B"}, "That hand lacks Small joker."),
        ({"mine": TWENTY, "play": ""}, "Pick the cards"),
        ({"mine": TWENTY, "moves": "33", "play": "KKK"}, "can be in that hand: K."),
        (MIDWAY | {"moves": "3", "play": "44777888"}, "down to 7"),
        (MIDWAY | {"bottom": "4 7 8", "moves": "33_P", "play": "KKKK"}, "bottom cards 4 7 8"),
    ],
)
def test_what_cannot_be_is_named(client, query, said):
    assert said in board(client, **query)


def test_a_hand_is_bid_for_and_played_for_seats_that_are_not_known(client):
    page = board(client, role="bidding", mine=SEVENTEEN, first="2")
    assert "Previous player said what?" in page
    page = client.get(link(page, "Bid 1")).text
    assert (next(iter(choices(page))), len(choices(page))) == ("Bid 3", 3)
    assert ">Estimate<" in page
    path = choices(page)["Bid 3"][0]
    assert "What were the bottom cards?" in client.get(path).text
    page = client.get(f"{path}&bottom=对9 K&play=3", follow=True).text
    assert "Next player played what?" in page
    page = client.get(link(client.get(link(page, "Pass<")).text, "Pass<")).text
    assert "% to win" in next(iter(choices(page).values()))[1]


def test_seventeen_cards_and_no_more_ask_what_to_bid(client):
    assert "Bid 3" in choices(board(client, role="landlord", mine=SEVENTEEN))
    assert "Me to play" in board(client, mine=SEVENTEEN, theirs_count=17, previous_count=17)


@pytest.mark.parametrize("word", ["不出", "过", "不要", "要不起", " Pass "])
def test_a_pass_can_be_typed(client, word):
    response = client.get("/analysis/", {"mine": TWENTY, "moves": "3", "play": word})
    assert response.url.endswith("&moves=3_P")
    assert ">Pass<" in client.get("/analysis/cards/", {"play": word}).text


def test_another_line_keeps_the_first(client):
    page = board(client, mine=TWENTY, moves="3_4_5_6_P", at="3")
    assert link(page, "Next<").endswith("&moves=3_4_5_6_P&at=4")
    assert choices(page)["6"][0] == link(page, "Next<")
    other = client.get(choices(page)["Pass"][0]).text
    assert link(other, "Back to the first").endswith("&moves=3_4_5_6_P&at=3")
    assert 'value="http://testserver/analysis/?role=landlord&amp;mine=33345678' in other
    assert 'name="moves" value="3_4_5_P"' in client.get(link(other, "Edit")).text


def test_a_play_with_two_readings_offers_both(client):
    page = board(client, mine=TWENTY, wild="9", play="4 5 6 7 9")
    assert "Choose what your wild cards stand for" in page
    assert "moves=45679%3D8" in page
    assert "Next player played" in board(client, mine=TWENTY, wild="9", play="45679当3")


def test_forgotten_cards_are_owned_up_to_and_typing_shows_what_was_read(client):
    assert "31 cards that were played are not entered" in board(client, **MIDWAY, played="双王")
    assert client.get("/analysis/cards/", {"beat": "三个4带大"}).text.count("data-card") == 4
    assert "Not a card: &lt;I&gt;" in client.get("/analysis/cards/", {"mine": "<i>"}).text


def query_in(response):
    return dict(parse_qsl(urlsplit(response.url).query))


def test_a_review_opens_on_the_board_with_only_the_hands_that_it_showed(client):
    hand = store_hand([make_player()])
    path = link(client.get(f"/hands/{hand.slug}/coach/?seat=1&move=6").text, "<svg[^\n]*Open it on")
    hands = [write(ranks_of(cards)) for cards in hand.deal["hands"]]
    own, whole = query_in(client.get(path)), query_in(client.get(path.replace("=own", "=all")))
    assert (own["mine"], own["at"], {"theirs", "previous"} & set(own)) == (hands[1], "6", set())
    assert (whole["theirs"], whole["previous"]) == (hands[2], hands[0])
    assert "won" in board(client, **own | {"at": ""})


def test_a_seats_own_move_opens_as_the_choice_that_it_had(client):
    hand = store_hand([make_player()])
    lead = next(at for at, event in enumerate(hand.states()[-1].history, 1) if event.play)
    path = f"/hands/{hand.slug}/board/?seat=0&cards=own&move="
    assert "Me to play" in client.get(f"{path}{lead}", follow=True).text
    assert "Previous player played" in client.get(f"{path}{lead + 1}", follow=True).text


def test_a_secret_or_running_deal_never_reaches_an_address(client):
    player, deal = make_player(), prepare_day(timezone.now())[0]
    own = store_hand([player], venue="daily", seed=deal.seed)
    deal.attempts.create(hand=own, player=player, points=1, is_on_its_day=True)
    client.force_login(player)
    assert "/board/" not in client.get(f"/hands/{own.slug}/").text
    assert client.get(f"/hands/{own.slug}/board/").status_code == 403
    assert client.get(f"/hands/{store_hand([player], stop_after=5).slug}/board/").status_code == 404


def test_it_is_shut_while_a_contests_hand_runs(client):
    player = make_player()
    store_hand([player], stop_after=5)
    client.force_login(player)
    shut = set()
    for venue in venues.VENUES:
        Hand.objects.update(venue=venue)
        (status,) = {
            client.get(f"/{p}/").status_code for p in ("analysis", "solver", "analysis/record")
        }
        shut |= {venue} if status == 403 else set()
    assert shut == {"ranked", "rated", "daily", "event"}
    Hand.objects.update(venue="event")
    store_hand([player], stop_after=5)  # as for an entrant who is still in a room
    assert "everyone plays unaided" in board(client, mine=TWENTY)
    Hand.objects.update(status="void")
    assert "to win" in board(client, mine=TWENTY)


def test_a_record_is_pasted_or_uploaded(client):
    hand = store_hand([make_player("老王")])
    record = client.get(f"/hands/{hand.slug}/record.json").json()

    def sent(**data):
        return client.post("/analysis/record/", data)

    pasted = sent(text=json.dumps(record, indent="\xa0").replace(",", "，"))
    file = SimpleUploadedFile("a.json", (json.dumps(record) * 2).encode("utf-16"))
    assert sent(file=file).url == pasted.url
    page = client.get(pasted.url).text
    assert ("This is the first" in page, "Me to play" in page) == (True, True)

    record["actions"][9] = {"seat": 0, "do": "bid", "points": 1}
    cut = sent(text=json.dumps(record))
    assert query_in(cut)["at"] == "9"
    assert "Move 10 does not fit" in client.get(cut.url).text
    broken = sent(text=json.dumps(record | {"bottom": "<b>"})).text
    assert ("bottom: there is no card" in broken, "<b>" in broken) == (True, False)
    assert "Paste a record, or choose" in sent().text


def test_what_is_wrong_with_a_record_is_said_in_chinese(client):
    record = client.get(f"/hands/{store_hand([make_player()]).slug}/record.json").json()
    said = {
        json.dumps(record)[:-9]: "不是一份完整的牌谱",
        json.dumps({"cards": "333"}): "不是本站格式",
        json.dumps(record | {"rules": {"mode": "classic", "rate": 0}}): "玩法",
        json.dumps(record | {"hands": [record["hands"][0]] * 3}): "发的牌不对",
        json.dumps(record | {"actions": [{"seat": 7}]}): "出牌记录",
        json.dumps(record | {"actions": record["actions"][:1] * 1001}): "出牌记录",
        json.dumps(record | {"proof": record["proof"] | {"seed": "1"}}): "被改过",
    }
    client.cookies.clear()
    for text, cause in said.items():
        assert cause in client.post("/analysis/record/", {"text": text}).context["fault"]


def test_any_address_gets_a_page(client, monkeypatch):
    monkeypatch.setattr("game.study.board.views.ask", lambda request, work, kind: work())
    chance, answered = Random(0), 0
    piles = ("4", "77", "9TQ", "56789", "W", "88=8", "2B")
    words = ["P", "P", "P", "3", "5", "9", "K", "2", "W", "3=4", "0bid1", "0call", "1pass", "2pass"]
    words += ["0reveal", "1grab", "0double4", "1auto", "0reveal3", "1challenge", "0bid99"]
    values = {
        "role": ["landlord", "after", "before", "bidding", "ending"],
        "mode": ["classic", "happy", "tournament", "two"],
        "wild": ["W", "2", "9"],
        **dict.fromkeys(("theirs", "previous", "beat", "played", "bottom", "play"), piles),
        **dict.fromkeys(("first", "beat_by", "conceded", "at"), ("1", "2")),
        **dict.fromkeys(("challenge", "super_double", "forced_landlord"), ("on",)),
        "was": ["3_P", '"<&'],
    }
    for _ in range(80):
        query = {
            name: chance.choice(each) for name, each in values.items() if chance.random() < 0.25
        }
        query |= (
            chance.choice([MIDWAY, {"mine": SEVENTEEN, "role": "bidding"}, {"mine": "5K"}]) | query
        )
        query["moves"] = "_".join(chance.choices(words, k=chance.randrange(8)))
        response = client.get("/analysis/", query, follow=True)
        assert response.status_code == 200, query
        answered += 'id="verdict"' in response.text
    assert answered > 10
