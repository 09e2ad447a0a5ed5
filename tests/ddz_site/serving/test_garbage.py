import gc
import weakref

import pytest

from ddz_site.serving import garbage


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture(autouse=True)
def as_in_a_server():
    gc.disable()
    yield
    gc.enable()


def weigh_once(collector):
    for _ in range(garbage.STEPS_PER_WEIGHING):
        collector.step()


def test_young_garbage_goes_at_once_and_old_garbage_when_memory_has_grown():
    blocks = 1000
    collector = garbage.Collector(lambda: 0, lambda: blocks)
    kept = Knot()
    young, old = weakref.ref(Knot()), weakref.ref(kept)
    collector.step()
    assert young() is None

    del kept
    weigh_once(collector)
    assert old() is not None
    blocks = 1300
    weigh_once(collector)
    assert old() is None


@pytest.mark.parametrize(("sockets_then", "blocks_then"), [(300, 3_000_000), (6000, 9_000_000)])
def test_a_crowd_is_not_stopped_until_it_thins_or_the_garbage_outweighs_it(
    sockets_then, blocks_then
):
    sockets, blocks = 0, 600_000
    collector = garbage.Collector(lambda: sockets, lambda: blocks)
    kept = Knot()
    old = weakref.ref(kept)
    collector.step()
    del kept

    sockets, blocks = 6000, 3_000_000
    weigh_once(collector)
    assert old() is not None
    sockets, blocks = sockets_then, blocks_then
    weigh_once(collector)
    assert old() is None
