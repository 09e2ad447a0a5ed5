"""Making programs, and all that reaches them through their owners."""

import re

import pytest
from django.db import IntegrityError, transaction
from django.test import Client
from django.utils import timezone

from accounts import moderation
from accounts.auth import deletion
from accounts.club import door, members
from accounts.club.admin.gifts import GiftForm
from accounts.club.models import SiteSettings
from accounts.models import Player
from accounts.refusals import Refusal
from game import audit
from game.friends import ties
from game.programs import access, owning
from game.programs.models import Program
from tests.game.everywhere.ways import WAYS
from tests.game.programs.support import deal_rated, make_program, online, order_for, set_programs
from tests.support.club import enrol, set_site
from tests.support.hands import store_hand
from tests.support.players import client_of, make_player

pytestmark = pytest.mark.usefixtures("calendar", "world")


def token_in(page):
    return re.search(r'id="token"[^>]* value="(\w+)"', page.text)[1]


def identify(token):
    return access.identify(f"Bearer {token}", timezone.now())


def order_on(player):
    operator = make_player(is_staff=True, is_superuser=True)
    return moderation.Order(player.pk, operator, "Rude", timezone.now())


def test_a_token_is_shown_once_stored_hashed_and_can_be_replaced_and_revoked():
    browser = client_of(make_player("老王"))
    page = browser.post("/programs/new/", {"name": " Ｄeep <b>"})
    program = identify(token := token_in(page))
    assert "no-store" in page["Cache-Control"]
    assert program.player.nickname == "AI·Deep <b>（老王）"
    assert token not in f"{vars(program)} {vars(program.player)} {dict(browser.session)}"
    listing = browser.get("/programs/").text
    assert "Deep &lt;b&gt;（老王）" in listing
    assert token not in listing

    renewed = token_in(browser.post(f"/programs/{program.pk}/token/"))
    assert identify(renewed) == program
    browser.post(f"/programs/{program.pk}/revoke/")
    for void in (token, renewed, ""):
        with pytest.raises(access.Refused, match="unknown, or has been revoked"):
            identify(void)


def test_a_token_opens_no_page_and_a_program_cannot_log_in():
    program = make_program()
    bearer = Client(headers={"Authorization": f"Bearer {program.token}"})
    assert bearer.get("/account/").url.startswith("/login/")
    for name in (program.player.nickname, program.player.nickname_key):
        assert (
            bearer.post("/login/", {"username": name, "password": program.token}).status_code == 200
        )
    for measure in (moderation.make_login_link, lambda o: moderation.reset_password(o, "word")):
        with pytest.raises(Refusal, match="program"):
            measure(order_on(program.player))


@pytest.mark.parametrize("deed", ["token", "revoke", "delete"])
def test_only_its_owner_manages_a_program(deed):
    program = make_program()
    for browser in (Client(), client_of(make_player())):
        assert browser.post(f"/programs/{program.pk}/{deed}/").status_code == 302
    assert identify(program.token) == program


def test_what_cannot_be_made_is_refused_with_the_cause():
    def refusal(browser, name):
        return browser.post("/programs/new/", {"name": name}, follow=True).text

    browser = client_of(owner := make_player())
    make_program(owner, "One")
    assert "already have a program of that name" in refusal(browser, "ONE")
    assert "2 to 16 characters" in refusal(browser, "x" * 17)
    assert "invisible" in refusal(browser, "a\u200bb")
    for mark_alone in ("AI·", "ＡＩ·", "AI· AI·x"):
        assert "2 to 16 characters" in refusal(browser, mark_alone)
    assert "already have a program of that name" in refusal(browser, "AI·One")
    refusal(Client(), "Two"), refusal(client_of(make_player(is_guest=True)), "Two")
    set_programs(is_on=False)
    refusal(browser, "Two")
    assert Program.objects.count() == 1
    set_programs(is_on=True)
    make_program(owner, "Two"), make_program(owner, "Three"), make_program(name="One")
    assert "as many programs as you may" in refusal(browser, "Four")


def test_no_person_can_take_a_programs_name_and_its_owners_new_name_reaches_it(world):
    program = online(world, make_program(owner := make_player("Ming"), "Go"), rated="1")
    assert make_player(program.player.nickname).nickname != program.player.nickname
    seated = deal_rated(world)
    client_of(order_on(owner).operator).post(
        f"/admin/accounts/player/{owner.pk}/do/rename/", {"nickname": "Hua", "reason": "Rude"}
    )
    assert seated.occupant.name == Player.objects.get(pk=program.pk).nickname == "AI·Go（Hua）"


BARRIERS = {
    "a ban": lambda program: moderation.ban(order_on(program.player)),
    "its owner's ban": lambda program: moderation.ban(order_on(program.player.owner)),
    "a closed site": lambda program: set_site(door="code"),
    "the switch": lambda program: set_programs(is_on=False),
    "revoking": lambda program: owning.revoke_token(program.pk),
}


@pytest.mark.parametrize("barrier", BARRIERS.values(), ids=BARRIERS)
def test_what_shuts_a_program_out(world, barrier):
    program, person = online(world, rated="1"), client_of(enrol(make_player()))
    assert order_for(world, program) == access.Order()
    assert "Deep Green" in person.get("/programs/").text
    barrier(program)
    assert order_for(world, program).must_leave
    with pytest.raises(access.Refused):
        identify(program.token)
    assert "Deep Green" not in person.get("/programs/").text
    assert person.post(f"/programs/{program.pk}/play/", {"rules": "standard"}).url == "/programs/"
    assert deal_rated(world) is None


def test_in_a_club_a_program_comes_if_its_owner_may():
    set_site(door="approval")
    inside, outside = (
        make_program(enrol(make_player())),
        make_program(enrol(make_player(), "refused")),
    )
    members.admit_the_registered(make_player(is_staff=True), timezone.now())
    assert door.outsiders([inside.pk, outside.pk], SiteSettings.current()) == {outside.pk}
    assert identify(inside.token) == inside


def test_deleting_an_account_deletes_its_programs_once_their_hands_are_over(world):
    program = online(world, make_program(owner := make_player("Ming")), rated="1")
    seated = deal_rated(world)
    for player_id in (owner.pk, program.pk):
        with pytest.raises(Refusal, match="program is in a hand"):
            deletion.delete_account(player_id, timezone.now())
    world.finish(seated.table_id)
    deletion.delete_account(owner.pk, timezone.now())
    assert seated.occupant.name == Player.objects.get(pk=program.pk).nickname == f"#{program.pk}"
    assert not Program.objects.exists()
    assert order_for(world, program).refusal


def test_a_deleted_program_frees_its_name_but_a_banned_one_stays():
    browser = client_of(owner := make_player())
    browser.post(f"/programs/{make_program(owner).pk}/delete/")
    moderation.ban(order_on((program := make_program(owner)).player))
    assert "while it is banned" in browser.post(f"/programs/{program.pk}/delete/", follow=True).text


@pytest.mark.parametrize("venue", [name for name in WAYS if name not in ("daily", "program")])
def test_even_with_a_session_a_program_gets_no_seat_among_people(world, venue):
    player = make_program().player
    page = WAYS[venue][0](world, player)(client_of(player))
    assert not Player.objects.filter(pk=player.pk, claim__isnull=False).exists()
    assert not player.entries.exists()
    assert page.status_code == 200


def test_a_program_gets_no_coins_experience_role_or_friends():
    player, person = make_program().player, make_player()
    for measure in (moderation.adjust_coins, moderation.adjust_experience):
        with pytest.raises(Refusal, match="program"):
            measure(order_on(player), 5)
    for change in ({"coins": 1}, {"experience": 1}, {"is_staff": True}):
        with pytest.raises(IntegrityError), transaction.atomic():
            Player.objects.filter(pk=player.pk).update(**change)
    form = GiftForm()
    form.cleaned_data = {"group": "everyone"}
    assert person in form.chosen()
    assert player not in form.chosen()
    with pytest.raises(Refusal, match="program"), transaction.atomic():
        ties.lock_both(person.pk, player.pk)


def test_its_pages_name_its_owner_and_the_admin_lists_it(world):
    program = online(world, make_program(owner := make_player("Ming")))
    operator = client_of(order_on(owner).operator)
    for path in (f"/players/{program.pk}/", f"/players/{program.pk}/card/"):
        page = operator.get(path).text
        assert f'href="/players/{owner.pk}/"' in page
        assert 'value="ask"' not in page
    listing = operator.get("/admin/programs/program/").text
    assert "Deep Green" in listing
    assert program.token_digest not in listing
    own_page = operator.get(f"/admin/accounts/player/{program.pk}/change/").text
    assert re.findall(r"/do/([\w-]+)/", own_page) == ["ban", "off-the-boards"]


def test_the_audit_finds_a_program_that_is_unmarked_or_astray():
    with transaction.atomic():
        player = make_program().player
        Player.objects.filter(pk=player.pk).update(nickname="Human")
        hand = store_hand([player], venue="daily", stop_after=1)
        findings = [each for each in audit.findings() if each.startswith("Program")]
        transaction.set_rollback(True)
    assert findings == [
        f"Program {player.pk} is not marked as a program of player {player.owner_id}.",
        f"Program {player.pk} sat in hand {hand.slug}, which is for people.",
    ]
