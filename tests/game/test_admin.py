import pytest
from django.contrib.auth.models import Group
from django.forms import model_to_dict

from game.admin.rooms import RoomAdmin
from game.models import Hand, Room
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
        ("least_level", 51),
        ("mode", "tournament"),
        ("slug", "novice"),
    ],
)
def test_impossible_settings_are_refused(operator, field, value):
    response = edit(operator, Room.objects.get(slug="happy"), **{field: value})
    assert list(response.context["adminform"].form.errors) == [field]


def test_a_room_with_history_can_be_closed_but_not_deleted(operator):
    used, unused = store_win(make_player()).room, Room.objects.last()
    for room, status in ((used, 403), (unused, 302)):
        deletion = operator.post(f"/admin/game/room/{room.pk}/delete/", {"post": "yes"})
        assert deletion.status_code == status
    edit(operator, used, is_offered=False)
    assert not Room.objects.get(pk=used.pk).is_offered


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
