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


@pytest.mark.parametrize(
    ("language", "asks", "differ", "done"),
    [("zh_CN", "昵称: ", "两次", "建好了"), ("en_GB", "Nickname: ", "differ", "Done")],
)
def test_at_a_terminal_in_its_language(client, monkeypatch, capsys, language, asks, differ, done):
    monkeypatch.setenv("LANGUAGE", language)
    make_player("Alice")
    monkeypatch.setattr(sys, "stdin", Terminal("ａlice\n#1\nKeeper\n"))
    typed = iter(["short", "short", PASSWORD, "another", PASSWORD, PASSWORD])
    monkeypatch.setattr("getpass.getpass", lambda prompt: next(typed))
    call_command("createsuperuser")
    said = capsys.readouterr()
    assert said.out.startswith(asks * 3 + done)
    assert differ in said.err
    assert_runs_the_site(client, "Keeper")


def test_before_the_site_was_ever_served(tmp_path):
    done = Site(tmp_path).ddz("createsuperuser", "--noinput", "--nickname", "Keeper")
    assert (done.returncode, done.stderr) == (0, "")
