"""Live tables in the admin, the operators' remedies, and tables that are damaged."""

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.db.models import F

from accounts.models import ModerationEntry, Player
from game import audit
from game.hands.models import Hand, HandAction
from game.realtime.models import Process
from game.rooms.models import Room
from game.tables.models import Claim, TableRow
from game.tables.runtime import upkeep
from game.tables.state.snapshot import Closure, Stage
from tests.accounts.support import client_of
from tests.support.players import make_player

pytestmark = pytest.mark.usefixtures("pages")
TABLES = "/admin/tables/tablerow/"
DAMAGE = {
    "none": lambda: None,
    "snapshot": lambda: TableRow.objects.update(state=F("venue")),
    "illegal action": lambda: HandAction.objects.update(entry={"seat": 0, "do": "counter"}),
    "unreadable action": lambda: HandAction.objects.update(entry=[]),
    "missing action": lambda: TableRow.objects.update(action_count=F("action_count") + 1),
    "deal": lambda: Hand.objects.update(deal={}),
}


def operator(*codenames):
    player = make_player(is_staff=True)
    player.user_permissions.set(Permission.objects.filter(codename__in=codenames))
    return client_of(player)


@pytest.fixture
def boss(db):
    return client_of(make_player(is_staff=True, is_superuser=True))


def void(client, person, hand=None, reason="stuck"):
    hand = Hand.objects.latest("pk").slug if hand is None else hand
    return client.post(f"{TABLES}{person.table_id}/void/", {"reason": reason, "hand": hand})


def lock_out(person):
    for _ in range(4):
        person.connect()
        person.leave()


@pytest.mark.parametrize("language", ["en", "zh-hans"])
def test_the_pages_show_who_plays_but_no_card_or_seed(world, boss, language):
    ann = world.sit(make_player("<i>Ann</i>"))
    world.wait(6000)
    table = f"{TABLES}{ann.table_id}/"
    pages = [TABLES, f"{TABLES}?q=<i>ann</i>", f"{table}change/", f"{table}void/"]
    for page in [*pages, f"/admin/accounts/player/{ann.player.pk}/change/"]:
        text = boss.get(page, headers={"Accept-Language": language}).text
        assert [each in text for each in (ann.table_id, "&lt;i&gt;Ann")] == [True, True], page
        secrets = [
            ann.table.next_seed,
            *(f"{quote}BJ{quote}" for quote in ("'", '"', "&quot;", " ")),
        ]
        assert [each for each in (*secrets, "<i>Ann", " style=") if each in text] == []
    assert boss.get(f"{TABLES}?state__contains={ann.table.next_seed[:4]}").status_code == 400
    assert ann.table_id not in boss.get(f"{TABLES}?q=somebody").text
    assert ann.table_id in boss.get(f"{TABLES}?q={ann.table_id[:4]}").text  # as the log has it


def test_even_a_superuser_cannot_edit_a_table(world, boss):
    table = f"{TABLES}{world.sit().table_id}/"
    for page in (f"{TABLES}add/", f"{table}change/", f"{table}delete/"):
        assert boss.post(page).status_code == 403


@pytest.mark.parametrize("damage", DAMAGE)
def test_voiding_frees_everyone_and_moves_no_coins_whatever_the_damage(damaged_world, boss, damage):
    world = damaged_world
    ann, *_ = people = world.lead()
    lock_out(ann)
    DAMAGE[damage]()
    is_damaged = damage != "none"
    assert ("Damaged" in boss.get(TABLES).text) == is_damaged
    assert (f"Table {ann.table_id} cannot be read" in " ".join(audit.findings())) == is_damaged
    for page in ("/watch/", f"/admin/accounts/player/{ann.player.pk}/change/"):
        assert boss.get(page).status_code == 200

    void(boss, ann)

    assert (Hand.objects.get().status, ann.table.closure) == ("void", Closure.VOID)
    assert set(Player.objects.values_list("coins", "coins_held")) == {(5000, False)}
    assert not Claim.objects.exists()
    entry = LogEntry.objects.get()
    assert (entry.get_edited_object(), entry.change_message) == (Hand.objects.get(), "stuck")
    assert client_of(people[1].player).get(f"/tables/{ann.table_id}/").status_code == 200
    assert len(list(audit.findings())) == (damage == "deal")


def test_voiding_needs_its_permission_a_reason_and_the_hand_that_was_seen(world, boss):
    ann, *_ = people = world.deal()
    assert void(operator("view_tablerow"), ann).status_code == 403
    assert "void/" not in operator("view_tablerow").get(TABLES).text
    assert void(boss, ann, reason=" ").context["form"].errors.keys() == {"reason"}
    seen = boss.get(f"{TABLES}{ann.table_id}/void/").context["form"]["hand"].value()
    world.play(people)
    for each in people:
        each.ready()
    world.wait(1000)
    void(boss, ann, hand=seen)
    assert (ann.table.stage, LogEntry.objects.count()) == (Stage.PLAYING, 0)
    for _ in range(2):
        void(operator("view_tablerow", "void_table"), ann)
    assert [hand.status for hand in Hand.objects.order_by("pk")] == ["finished", "void"]
    assert LogEntry.objects.count() == 1


def test_lifting_a_lock_is_logged_and_lets_the_player_play_on(world):
    ann, *_ = world.lead()
    page, warden = f"/admin/accounts/player/{ann.player.pk}/", operator("view_player", "lift_lock")

    def lift(client):
        return client.post(f"{page}do/lift-lock/", {"reason": "bad line"})

    assert "lift-lock" not in warden.get(f"{page}change/").text
    assert "not locked" in lift(warden).text
    lock_out(ann)
    shown = warden.get(f"{page}change/").text
    assert [each in shown for each in ("lift-lock", "Escapes: 4", ann.table_id)] == [
        True,
        True,
        False,
    ]
    assert lift(operator("view_player", "ban_player")).status_code == 403
    lift(warden)
    assert list(ModerationEntry.objects.values_list("action", "reason")) == [("unlock", "bad line")]
    ann.connect()
    ann.answer()
    assert (ann.claim.is_locked, ann.occupant.absence.escapes, ann.state.turns) == (False, 0, 1)


def test_a_damaged_table_holds_up_neither_its_room_nor_a_burial(damaged_world, boss):
    world = damaged_world
    Room.objects.update(bot_wait_s=None)
    ann = world.sit()
    TableRow.objects.update(state=f'"{world.servers[0].id}"')
    people = world.deal()
    world.servers.pop().tables.heartbeat.resign()
    upkeep.bury_dead_processes(world.start_server().tables)
    assert (people[0].table.links, Process.objects.count()) == ({}, 1)
    void(boss, ann, hand="")
    assert (ann.claim, list(audit.findings())) == (None, [])


@pytest.mark.parametrize(
    ("tamper", "finding"),
    [
        (lambda: Claim.objects.first().delete(), "has no claim on it"),
        (lambda: Claim.objects.update(is_locked=True), "disagree about the lock"),
        (
            lambda: Claim.objects.create(player=make_player(), table=TableRow.objects.get()),
            "no seat",
        ),
        (lambda: TableRow.objects.update(closed_ms=1), "is running, but at no table"),
        (lambda: TableRow.objects.update(due_ms=None), "with no deadline"),
        (lambda: TableRow.objects.update(action_count=0), "counts 0 actions"),
        (lambda: Hand.objects.update(status="void"), "which has ended"),
        (
            lambda: Hand.objects.get().seats.filter(seat=0).update(player=None),
            "other players than hand",
        ),
    ],
)
def test_the_audit_finds_tables_that_disagree_with_the_rest(damaged_world, tamper, finding):
    damaged_world.lead()
    assert list(audit.findings()) == []
    tamper()
    assert finding in " ".join(audit.findings())
