import pytest
from django.contrib.auth.models import Group
from django.db import connection
from django.forms import model_to_dict

from accounts.models import Economy
from game.hands.models import Hand
from game.rooms.admin import RoomAdmin
from game.rooms.models import Room
from tests.game.tables.world import World
from tests.support.hands import store_hand, store_win
from tests.support.players import make_player

pytestmark = pytest.mark.django_db


@pytest.fixture
def operator(client):
    client.force_login(make_player(is_staff=True, is_superuser=True))
    return client


def edit(operator, room, **changes):
    values = model_to_dict(room) | changes
    sent = {key: value for key, value in values.items() if value is not False and value is not None}
    return operator.post(f"/admin/game/room/{room.pk}/change/", sent)


def test_every_setting_of_a_room_is_on_its_form():
    shown = [name for _, options in RoomAdmin.fieldsets for name in options["fields"]]
    assert sorted(shown) == sorted(field.name for field in Room._meta.fields[1:])


def test_the_shipped_rooms_can_be_edited(operator):
    for room in Room.objects.all():
        assert edit(operator, room, rate=7).status_code == 302
    assert {room.rules.rate for room in Room.objects.all()} == {7}


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("wild", "card"),
        ("challenge", True),
        ("rate", 0),
        ("landlord_cap", 199),
        ("least_coins", 4),
        ("play_s", 0),
        ("experience", 2**62),
        ("least_level", 51),
        ("mode", "tournament"),
        ("slug", "novice"),
    ],
)
def test_impossible_settings_are_refused(operator, field, value):
    response = edit(operator, Room.objects.get(slug="happy"), **{field: value})
    assert list(response.context["adminform"].form.errors) == [field]


@pytest.mark.parametrize(
    ("room", "field", "value"),
    [
        ("two", "reveal", True),
        ("two", "wild", "rank"),
        ("two", "is_clumped", True),
        ("two", "mode", "classic"),
        ("novice", "mode", "two"),
    ],
)
def test_a_room_for_two_has_only_its_own_options_and_keeps_its_seats(operator, room, field, value):
    response = edit(operator, Room.objects.get(slug=room), **{field: value})
    assert list(response.context["adminform"].form.errors) == [field]


def test_a_room_with_history_can_be_closed_but_not_deleted(operator):
    used, unused = store_win(make_player()).room, Room.objects.last()
    for room, status in ((used, 403), (unused, 302)):
        deletion = operator.post(f"/admin/game/room/{room.pk}/delete/", {"post": "yes"})
        assert deletion.status_code == status
    edit(operator, used, is_offered=False)
    assert not Room.objects.get(pk=used.pk).is_offered


def test_a_room_that_cannot_be_deleted_says_why(operator, settings):
    settings.LANGUAGE_CODE = "en"
    used = store_win(make_player()).room
    assert "Hands have been played" in operator.get(f"/admin/game/room/{used.pk}/delete/").text
    waiting = World().sit(room="wild")
    path = f"/admin/game/room/{waiting.table.room_id}/delete/"
    assert "Players are waiting" in operator.post(path, {"post": "yes"}).text
    waiting.leave()
    assert operator.post(path, {"post": "yes"}).status_code == 302
    assert not Room.objects.filter(slug="wild").exists()


def test_the_last_room_for_new_players_can_be_closed_but_not_priced_out(operator, settings):
    settings.LANGUAGE_CODE = "en"
    Room.objects.exclude(slug="novice").update(least_level=2)
    room = Room.objects.get(slug="novice")
    for field, value in (("least_coins", 5201), ("least_level", 2)):
        assert list(edit(operator, room, **{field: value}).context["adminform"].errors) == [field]
    assert "more than a new player" in operator.get(edit(operator, room, least_coins=5200).url).text
    assert "No room is open" in operator.get(edit(operator, room, is_offered=False).url).text


def test_an_economy_that_can_strand_a_player_gets_a_warning(operator, settings):
    settings.LANGUAGE_CODE = "en"
    figures = model_to_dict(Economy.current()) | {"sign_in_coins": 0}
    for below, is_warned in ((200, False), (199, True)):
        sent = figures | {"relief_below": below}
        page = operator.post("/admin/accounts/economy/1/change/", sent, follow=True).text
        assert ("falls below 200 coins" in page) == is_warned


def test_hands_are_read_only_even_for_a_superuser(operator):
    hand = store_win(make_player())
    for path in ("add", f"{hand.pk}/change", f"{hand.pk}/delete"):
        assert operator.post(f"/admin/game/hand/{path}/", {"post": "yes"}).status_code == 403
    assert f'href="/hands/{hand.slug}/"' in operator.get(f"/admin/game/hand/{hand.pk}/change/").text


def test_a_running_hand_shows_no_card_seed_or_replay(operator):
    player = make_player()
    hand = store_hand([player], stop_after=9, seed="5eed" * 16)
    for path in ("game/hand", f"game/hand/{hand.pk}/change", f"accounts/player/{player.pk}/change"):
        page = operator.get(f"/admin/{path}/").text
        assert f"/admin/game/hand/{hand.pk}/change/" in page or hand.slug in page
        assert not any(secret in page for secret in ("5eed", "data-card", "/hands/", "&#x27;RJ"))


@pytest.mark.parametrize(
    "query",
    [
        "hand/?seed__startswith=5",
        "hand/?deal__icontains=RJ",
        "hand/?room__hand__seed__gt=5",
        "room/?hand__seed__gt=5",
    ],
)
def test_filters_cannot_spell_out_a_secret(operator, query):
    assert operator.get(f"/admin/game/{query}").status_code == 400


def test_hands_are_found_by_player_id_and_table(operator):
    player = make_player()
    hand, _other = store_win(player), store_win(make_player())
    searches = [{"q": text} for text in (player.nickname.upper(), hand.slug, hand.table_id)]
    for query in (*searches, {"player": player.pk, "room__id__exact": hand.room_id}):
        assert list(operator.get("/admin/game/hand/", query).context["cl"].result_list) == [hand]
    assert operator.get("/admin/game/hand/").context["cl"].result_count == Hand.objects.count()


def test_a_players_hands_are_shown_only_to_those_who_may_view_hands(operator):
    player, moderator = make_player(), make_player(is_staff=True)
    link = f"/admin/game/hand/{store_win(player).pk}/change/"
    path = f"/admin/accounts/player/{player.pk}/change/"
    assert link in operator.get(path).text
    moderator.groups.add(Group.objects.get())
    operator.force_login(moderator)
    page = operator.get(path)
    assert (page.status_code, link in page.text) == (200, False)


@pytest.mark.parametrize("status", Hand.Status.values)
def test_only_the_rare_statuses_are_found_by_index(status):
    """SQLite would prefer an index that held the finished hands to one that narrows them down."""
    if connection.vendor == "postgresql":
        connection.cursor().execute("SET LOCAL enable_seqscan = off")
    plan = Hand.objects.filter(status=status).explain()
    assert ("hands_by_status" in plan) == (status != Hand.Status.FINISHED)
