from game.engine import Rules, shuffle, start, view_of
from game.engine.view import unseen_ranks
from tests.game.engine.staging import after


def test_the_card_counter_knows_only_what_the_seat_has_seen():
    rules = Rules.of("classic")
    state = start(rules, shuffle(rules, "seed"))
    assert [sum(unseen_ranks(view_of(state, seat))) for seat in (0, None)] == [37, 54]
    state = after(state, "bid1 - - auto")
    viewers = (state.landlord, state.waiting[0], None)
    assert [sum(unseen_ranks(view_of(state, seat))) for seat in viewers] == [34, 36, 53]
