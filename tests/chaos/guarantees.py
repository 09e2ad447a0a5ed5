"""What must hold after any fault."""

from itertools import accumulate

from accounts.models import Reason, Transfer
from game import engine
from game.hands.models import Hand, HandAction, HandSeat
from game.tables.state import store
from game.tables.state.snapshot import Stage


def check_all(cluster, crowd):
    """Lets the running hands end, then checks everything."""
    wind_down(crowd)
    check_sights(crowd)
    check_settled_once()
    check_nobody_charged(cluster)
    for node in cluster.nodes:
        assert "Traceback" not in node.log, node.log
    cluster.audit()


def wind_down(crowd):
    """Every hand finishes, and every screen comes to show its table as it truly is."""
    crowd.tell_all(plays_again=False)

    def is_at_rest(robot):
        if not (tab := robot.tab):
            return False
        table = store.load(tab.table_id)
        is_unready = any(person.ready_since_ms is None for _, person in table.people())
        is_still = table.stage is Stage.CLOSED or (table.stage is Stage.WAITING and is_unready)
        return is_still and tab.state["version"] == str(table.version)

    crowd.wait_until(lambda: all(map(is_at_rest, crowd.robots)), "every screen to be true")
    assert set(Hand.objects.values_list("status", flat=True)) - {"redeal"} == {"finished"}


def check_sights(crowd):
    """Whatever a player was shown is what the stored actions give, move for move."""
    states = {
        hand.slug: list(accumulate(hand.actions(), engine.apply, initial=hand.opening_state()))
        for hand in Hand.objects.all()
    }
    for robot in crowd.robots:
        seats = dict(HandSeat.objects.filter(player=robot.player).values_list("hand__slug", "seat"))
        assert robot.sights
        for sight in list(robot.sights):
            assert sight.actions < len(states.get(sight.hand, ())), f"{sight} is lost"
            state = states[sight.hand][sight.actions]
            held = set(state.hands[seats[sight.hand]])
            if sight.phase == "dealing":
                assert sight.cards <= held, sight
                continue
            assert (sight.phase, sight.cards) == (state.phase, held), sight
            if state.is_over:
                assert sight.deltas == tuple(engine.settle(state).deltas), sight
            else:
                assert sight.question == f"{sight.hand}.{state.question}", sight


def check_settled_once():
    for seat in HandSeat.objects.filter(hand__venue="room", player__isnull=False):
        rows = Transfer.objects.filter(reason=Reason.HAND, reference=seat.hand.slug)
        won = sum(row.amount for row in rows.filter(target=seat.player_id))
        lost = sum(row.amount for row in rows.filter(source=seat.player_id))
        assert won - lost == seat.delta, f"hand {seat.hand}, seat {seat.seat}"


def check_nobody_charged(cluster):
    """Robots always answer, so any timeout or escape is the site's fault."""
    assert not list(HandAction.objects.filter(entry__do="auto").values_list("hand", "number"))
    # A table forgets escapes at each deal, but the log does not.
    for node in cluster.nodes:
        assert "escaped" not in node.log, node.log
