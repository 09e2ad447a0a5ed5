import pytest
from django.contrib.auth.models import Group, Permission
from django.core.management import call_command

from accounts import moderation
from accounts.admin.measures import MEASURES
from accounts.auth import deletion
from accounts.models import Economy, ModerationEntry, Pet, Task, Transfer
from accounts.starter_set import MODERATORS
from tests.accounts.support import NOON, PASSWORD, client_of, fresh, play
from tests.support.hands import store_hand
from tests.support.players import make_player

pytestmark = pytest.mark.django_db
PLAYERS = "/admin/accounts/player/"


@pytest.fixture
def admin(boss):
    return client_of(boss)


@pytest.fixture
def moderator():
    player = make_player("Warden", is_staff=True)
    player.groups.add(Group.objects.get(name=MODERATORS))
    return player


def take(client, slug, player, **fields):
    form = {"reason": "because", **fields}
    return client.post(f"{PLAYERS}{player.pk}/do/{slug}/", form)


def listed(client, url):
    return list(client.get(url).context["cl"].result_list)


@pytest.mark.parametrize("language", ["en", "zh-hans"])
def test_every_page_opens_with_nothing_inline(admin, boss, language):
    player = make_player("<i>x</i>")
    moderation.ban(moderation.Order(player.pk, boss, "<i>x</i>", NOON))
    pages = ["/admin/", "/admin/accounts/economy/", "/admin/password_change/"]
    for row in (player, *(m.objects.last() for m in (Transfer, ModerationEntry, Task, Pet, Group))):
        base = f"/admin/{row._meta.app_label}/{row._meta.model_name}/"
        pages += [base, f"{base}{row.pk}/change/"]
    pages += [f"{PLAYERS}{player.pk}/do/{slug}/" for slug in MEASURES]
    for page in pages:
        answer = admin.get(page, headers={"Accept-Language": language}, follow=True)
        assert answer.status_code == 200, page
        assert [x for x in ("<i>x", " style=", "<style", "<script>") if x in answer.text] == []


def test_finding_players(admin, boss):
    alice, ming = make_player("Alice"), make_player("王小明", is_guest=True)
    moderation.mute(moderation.Order(ming.pk, boss, "spam", NOON))
    for query, found in [
        ("q=ＬＩc", [alice]),
        ("q=小明", [ming]),
        (f"q={alice.pk}", [alice]),
        (f"q={'9' * 30}", []),
        ("q=%25", []),
        ("standing=muted", [ming]),
        ("standing=banned", []),
    ]:
        assert listed(admin, f"{PLAYERS}?{query}") == found


def test_finding_ledger_rows(admin):
    alice, ledger = make_player("Alice"), "/admin/accounts/transfer/"
    for query in ("q=ALICE", f"player={alice.pk}", f"q=grant:{alice.pk}"):
        assert listed(admin, f"{ledger}?{query}") == [alice.transfers_in.get()]
    assert admin.get(f"{ledger}?player=x").url.endswith("?e=1")


def test_the_game_adds_to_a_players_page(admin):
    hand = store_hand([player := make_player()])
    page = admin.get(f"{PLAYERS}{player.pk}/change/").text
    assert ("Not at any table." in page, hand.slug in page) == (True, True)


def test_every_measure_works_through_its_form(admin):
    player = make_player(coins=100)
    for slug, fields in [
        ("ban", {"hours": 0}),
        ("unban", {}),
        ("mute", {"hours": 1}),
        ("unmute", {}),
        ("rename", {"nickname": "Anna"}),
        ("reset-password", {"password": PASSWORD}),
        ("adjust-coins", {"change": -30}),
        ("adjust-experience", {"change": 90}),
    ]:
        assert take(admin, slug, player, reason=" ", **fields).context["form"].errors
        assert take(admin, slug, player, **fields).status_code == 302
    anna = fresh(player)
    assert (anna.nickname, anna.coins, anna.level) == ("Anna", 70, 3)
    assert anna.check_password(PASSWORD)
    assert anna.moderation_entries.count() == 8


def test_a_measures_faults_are_shown(admin):
    player = make_player(coins=100)
    assert "Not enough coins" in take(admin, "adjust-coins", player, change=-101).text
    take(admin, "adjust-coins", player, change=1)
    assert "less than or equal" in take(admin, "adjust-coins", player, change=10**20).text
    assert "too easy" in take(admin, "reset-password", player, password="12345678").text
    assert take(admin, "nothing", player).status_code == 404
    assert fresh(player).coins == 101
    deletion.delete_account(player.pk, NOON)
    assert take(admin, "adjust-coins", player, change=1).status_code == 403


def test_records_are_read_only_even_for_a_superuser(admin, boss):
    moderation.mute(moderation.Order(make_player().pk, boss, "spam", NOON))
    for model in (Transfer, ModerationEntry):
        base, row = f"/admin/accounts/{model._meta.model_name}/", model.objects.last()
        for page in ("add/", f"{row.pk}/change/", f"{row.pk}/delete/"):
            assert admin.post(base + page, {"post": "yes"}).status_code == 403
        admin.post(base, {"action": "delete_selected", "_selected_action": row.pk, "post": "yes"})
        assert fresh(row) == row
    assert admin.post(f"{PLAYERS}{boss.pk}/delete/", {"post": "yes"}).status_code == 403


def test_a_moderator_bans_mutes_and_renames_and_no_more(moderator, boss):
    client, player = client_of(moderator), make_player()
    page = client.get(f"{PLAYERS}{player.pk}/change/")
    assert set(dict(page.context["measures"])) == {"ban", "mute", "off-the-boards", "rename"}
    assert "lines" not in page.context
    for slug in ("ban", "unban", "mute", "unmute"):
        assert take(client, slug, player, hours=24).status_code == 302
    for slug in ("login-link", "reset-password", "adjust-coins", "adjust-experience"):
        assert take(client, slug, player).status_code == 403
    assert take(client, "ban", boss, hours=0).status_code == 403
    for page in ("transfer/", "transfer/export/", "economy/", "task/", "pet/add/"):
        assert client.get(f"/admin/accounts/{page}", follow=True).status_code == 403


def test_no_permission_lets_an_operator_raise_their_own_role(moderator, boss):
    moderator.user_permissions.set(Permission.objects.all())
    client, promotion = client_of(moderator), {"is_staff": "on", "is_superuser": "on"}
    for player in (moderator, make_player()):
        assert client.post(f"{PLAYERS}{player.pk}/change/", promotion).status_code == 403
    assert client.post(f"/admin/auth/group/{Group.objects.get().pk}/change/").status_code == 403
    assert take(client, "reset-password", boss, password=PASSWORD).status_code == 403
    for page in ("", "export/"):
        assert client.get(f"{PLAYERS}{page}?password__startswith=p").status_code == 400


@pytest.mark.parametrize(
    "query",
    [
        "accounts/player/?career__pk__password__startswith=p",
        "accounts/transfer/?key__startswith=g",
        "accounts/moderationentry/?player__password__startswith=p",
        "club/membership/?pk__password__startswith=p",
        "practice/learner/?pk__password__startswith=p",
    ],
)
def test_a_list_takes_only_its_own_filters(admin, query):
    assert admin.get(f"/admin/{query}").status_code == 400


def test_a_players_page_links_to_that_players_log(admin, boss):
    ann, bob = make_player(), make_player()
    for player in (ann, bob):
        moderation.mute(moderation.Order(player.pk, boss, "noise", NOON))
    link = f"/admin/accounts/moderationentry/?player__id__exact={ann.pk}"
    assert link in admin.get(f"{PLAYERS}{ann.pk}/change/").text
    assert [entry.player for entry in listed(admin, link)] == [ann]


def test_a_superuser_makes_a_group_from_the_permissions_that_matter(admin):
    page = admin.get("/admin/auth/group/add/", headers={"Accept-Language": "zh-hans"})
    assert "玩家 · 调整金币和经验" in page.text
    for codename, status in [("change_group", 200), ("view_session", 200), ("adjust_player", 302)]:
        form = {"name": "Bank", "permissions": Permission.objects.get(codename=codename).pk}
        assert admin.post("/admin/auth/group/add/", form).status_code == status


def test_a_superuser_gives_roles_to_others(admin, boss):
    player, guest, group = make_player(), make_player(is_guest=True), Group.objects.get()
    role = {"is_staff": "on", "groups": group.pk, "coins": 1, "nickname": "Changed"}
    assert "must register" in admin.post(f"{PLAYERS}{guest.pk}/change/", role).text
    page = f"{PLAYERS}{player.pk}/change/"
    assert "works only with" in admin.post(page, {"groups": group.pk}).text
    admin.post(page, role)
    assert fresh(player).has_perm("accounts.ban_player")
    assert (fresh(player).coins, fresh(player).nickname) == (5000, player.nickname)
    assert admin.post(f"{PLAYERS}{boss.pk}/change/", {}).status_code == 403


@pytest.mark.parametrize(
    ("model", "change"),
    [
        (Economy, {"relief_coins": 0}),
        (Economy, {"relief_below": 0}),
        (Economy, {"starting_coins": -1}),
        (Economy, {"starting_coins": 0, "relief_per_day": 0, "sign_in_coins": 0}),
        (Task, {"needed": 0}),
        (Task, {"needed": 2**31}),
        (Task, {"reward": 10**10}),
        (Task, {"least_level": 51}),
        (Task, {"goal": "three_stars", "scope": "classic"}),
        (Pet, {"slug": "unicorn"}),
        (Pet, {"price": -1}),
    ],
)
def test_impossible_settings_are_refused(admin, model, change):
    before = model.objects.values().first()
    page = f"/admin/accounts/{model._meta.model_name}/{before['id']}/change/"
    assert admin.post(page, before).status_code == 302
    assert admin.post(page, before | change).status_code == 200
    assert model.objects.values().first() == before


def test_only_an_untouched_task_can_be_deleted(admin):
    play(make_player(), win=1)
    for name, status in [("First Victory", 403), ("Warm Up", 302)]:
        page = f"/admin/accounts/task/{Task.objects.get(name_en=name).pk}/delete/"
        assert admin.post(page, {"post": "yes"}).status_code == status


def test_a_restart_keeps_an_operators_edits(transactional_db):
    Task.objects.all().delete()
    Pet.objects.update(price=7)
    Economy.objects.update(starting_coins=9)
    Group.objects.get().permissions.clear()
    call_command("migrate", verbosity=0)
    assert (Task.objects.count(), Economy.current().starting_coins) == (0, 9)
    assert [pet.price for pet in Pet.objects.all()] == [7] * 6
    assert not Group.objects.get().permissions.exists()
