import os
import subprocess
import sys
from contextlib import contextmanager

from django.utils import timezone

from game import slugs
from game.programs import access, owning, venue
from game.programs.models import Program, ProgramSettings
from game.tables.state.snapshot import Stage
from tests.game.tables.world import Seated
from tests.support.players import make_player
from tests.support.site import ROOT


def make_program(owner=None, name="Deep Green"):
    """Its token is kept on it, as `token`."""
    program, token = owning.make((owner or make_player()).pk, name, timezone.now())
    program.token = token
    return program


def set_programs(**settings):
    ProgramSettings.objects.update_or_create(pk=1, defaults=settings)


def online(world, program=None, **query):
    """As its socket would leave it."""
    program = program or make_program()
    place = (slugs.new_slug(), world.servers[0].id)
    program.last_hand = access.go_online(program, query, *place, world.tables.now())
    program.socket_id = Program.objects.get(pk=program.pk).socket_id
    return program


def order_for(world, program):
    return access.orders_for({program.socket_id: program.pk}, world.tables.now())[program.socket_id]


def deal_rated(world):
    """The program whose rated hand starts now, at its table; or None."""
    if not (table_id := venue.start_a_rated_hand(world.tables)):
        return None
    player_id = world.tables.read(table_id).lone_person()[1].player_id
    seated = Seated(world, Program.objects.get(pk=player_id).player, table_id)
    seated.connect()
    world.wait_for(lambda: seated.table.stage is Stage.PLAYING, step_ms=10)
    return seated


@contextmanager
def connected(url, token, *arguments, output=subprocess.PIPE):
    """The real `ddz connect`, with no database and no data folder to be had."""
    nowhere = {"DATABASE_URL": "none:", "DDZ_DATA_DIR": os.devnull, "no_proxy": "*"}
    process = subprocess.Popen(
        [sys.executable, "manage.py", "connect", url, *arguments],
        cwd=ROOT,
        env=os.environ | nowhere | {"DDZ_TOKEN": token, "PYTHONDONTWRITEBYTECODE": ""},
        stdout=output,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    with process:
        try:
            yield process
        finally:
            process.terminate()
