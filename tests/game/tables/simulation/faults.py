"""What goes wrong. Each takes the simulation, a living process and a length of time."""

from contextlib import suppress

from accounts.refusals import Refusal
from game.hands.models import Hand
from game.realtime.workers import OUTAGE
from game.tables.play import interventions
from tests.game.tables.simulation.people import GIVE_UP_ON_SILENCE_MS

TRAPS = ("crash before commit", "crash after commit", "lost acknowledgement")


def trap(sim, node, ms):
    node.trap = sim.random.choice(TRAPS)


def kill(sim, node, ms):
    node.die()


def clean_stop(sim, node, ms):
    def stop():
        with suppress(*OUTAGE):
            node.tables.heartbeat.resign()
        node.die()

    node.later(0, stop)


def site_outage(sim, node, ms):
    sim.no_starts_until_ms = sim.now_ms + ms
    for each in sim.nodes:
        each.die()


def freeze(sim, node, ms):
    node.frozen_until_ms = sim.now_ms + ms
    for person in sim.people:
        sim.later(GIVE_UP_ON_SILENCE_MS, person.notice_silence, node)


def database_outage(sim, node, ms):
    sim.database_down_until_ms = sim.now_ms + ms


def one_process_cut_off(sim, node, ms):
    node.cut_off_until_ms = sim.now_ms + ms


def redis_outage(sim, node, ms):
    sim.hints_lost_until_ms = sim.now_ms + ms


def operator_voids(sim, node, ms):
    def void():
        with suppress(Refusal, *OUTAGE):
            if hand := Hand.objects.filter(status=Hand.Status.RUNNING).order_by("pk").first():
                interventions.void(node.tables, hand.table_id, hand.slug)

    node.later(0, void)


FAULTS = (
    *(trap, trap, trap, trap, kill, clean_stop, site_outage, freeze),
    *(database_outage, one_process_cut_off, redis_outage, operator_voids),
)
