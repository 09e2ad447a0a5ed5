"""What an owner does: makes a program, gives it a token, takes that back, and deletes it."""

import hashlib
import secrets
from datetime import datetime

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts import nicknames
from accounts.auth import deletion
from accounts.coins import ledger
from accounts.models import Avatar, Player
from accounts.refusals import Refusal
from game.programs.models import Program, ProgramSettings

MOST_PROGRAMS = 3
LONGEST_NAME = 32  # code points, so that any owner's nickname fits beside it
_OFFLINE = {"socket_id": "", "process_id": "", "rated_left": 0}


def require_programs_on() -> None:
    if not ProgramSettings.current().is_on:
        raise Refusal(_("Programs are switched off on this site."))


@transaction.atomic
def make(owner_id: int, name: str, now: datetime) -> tuple[Program, str]:
    """Make a program, and return it with its token. The name must be a valid nickname."""
    require_programs_on()
    owner = ledger.lock_open_account(owner_id)
    if owner.is_guest:
        raise Refusal(_("Register first, and then you can add a program."))
    if owner.programs.filter(deleted_at=None).count() >= MOST_PROGRAMS:
        raise Refusal(_("You have as many programs as you may. Delete one first."))
    name = nicknames.normalise(name)
    if len(name) > LONGEST_NAME:
        raise Refusal(_("That name is too long."))
    player = Player(
        owner=owner,
        nickname=nicknames.of_program(name, owner.nickname),
        nickname_key=f"{nicknames.RETIRED_PREFIX}{owner.pk}/{nicknames.key_of(name)}",
        avatar=Avatar.random(),
        joined_at=now,
        last_seen_at=now,
    )
    player.set_password(None)
    try:
        with transaction.atomic():
            player.save()
    except IntegrityError:
        raise Refusal(
            _("You already have a program of that name. If you lack its token, make a new one.")
        ) from None
    token = _new_token()
    return Program.objects.create(player=player, token_digest=digest_of(token)), token


def renew_token(program_id: int) -> str:
    """Replace the token. A socket that the old one opened is closed."""
    token = _new_token()
    Program.objects.filter(pk=program_id).update(token_digest=digest_of(token), **_OFFLINE)
    return token


def revoke_token(program_id: int) -> None:
    Program.objects.filter(pk=program_id).update(token_digest=None, **_OFFLINE)


def delete(program: Program, now: datetime) -> None:
    if program.player.is_banned(now):  # or a ban would only cost its owner a new token
        raise Refusal(_("A program cannot be deleted while it is banned."))
    deletion.delete_account(program.pk, now)


def digest_of(token: str) -> str:
    """Hash a token. It is too long to guess, so the hash need not be slow."""
    return hashlib.sha256(token.encode()).hexdigest()


def _new_token() -> str:
    return f"ddz_{secrets.token_hex(24)}"
