import io
import sys

import pytest
from django.core.management import CommandError, call_command

from accounts.coins import audit
from accounts.models import Player
from tests.accounts.support import PASSWORD
from tests.support.players import make_player
from tests.support.site import Site

pytestmark = pytest.mark.django_db


class Terminal(io.StringIO):
    def isatty(self):
        return True


def assert_runs_the_site(client, nickname):
    client.post("/admin/login/", {"username": nickname, "password": PASSWORD})
    assert client.get("/admin/accounts/transfer/").status_code == 200
    assert Player.objects.named(nickname).get().coins == 5000
    assert list(audit.findings()) == []


def test_without_input(client, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", "--noinput", "--nickname", "站长", verbosity=0)
    assert_runs_the_site(client, "站长")


@pytest.mark.parametrize(("nickname", "why"), [("ALICE", "already taken"), ("a", "2 to 16")])
def test_a_bad_nickname_is_refused(nickname, why):
    make_player("Alice")
    with pytest.raises(CommandError, match=why):
        call_command("createsuperuser", "--noinput", "--nickname", nickname)
    assert Player.objects.count() == 1


def test_at_a_terminal(client, monkeypatch):
    make_player("Alice")
    monkeypatch.setattr(sys, "stdin", Terminal("ａlice\n#1\nKeeper\n"))
    monkeypatch.setattr("getpass.getpass", lambda prompt="": PASSWORD)
    call_command("createsuperuser", verbosity=0)
    assert_runs_the_site(client, "Keeper")


def test_before_the_site_was_ever_served(tmp_path):
    done = Site(tmp_path).ddz("createsuperuser", "--noinput", "--nickname", "Keeper")
    assert (done.returncode, done.stderr) == (0, "")
