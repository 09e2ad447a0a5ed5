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


@pytest.mark.parametrize(
    ("grown", "weighings"),
    [(1300, garbage.STEPS_BETWEEN_FULLS // garbage.STEPS_PER_WEIGHING), (3100, 2)],
)
def test_young_garbage_goes_at_once_and_old_garbage_when_memory_has_grown(grown, weighings):
    blocks = 1000
    collector = garbage.Collector(lambda: blocks)
    kept = Knot()
    young, old = weakref.ref(Knot()), weakref.ref(kept)
    collector.step()
    assert young() is None

    del kept
    for _ in range(garbage.STEPS_PER_WEIGHING):
        collector.step()
    assert old() is not None

    blocks = grown
    for _ in range((weighings - 1) * garbage.STEPS_PER_WEIGHING - 2):
        collector.step()
    assert old() is not None
    collector.step()
    assert old() is None
