from hypothesis import given
from hypothesis import strategies as st

from game.ranked import takings
from game.ranked.rating import Rated, Showing
from game.ranked.takings import MOST_FROM_ONE, MOST_PEOPLE, UNIT

ANN, BO = 1, 2


class Career:
    def __init__(self, weight=120):
        self.rated, self.takings = Rated(1500, weight), []

    def play(self, surplus, *company, hands=1):
        """Returns the change of rating."""
        before = self.rated.rating
        for _ in range(hands):
            showing = Showing(0, -surplus, 0)
            self.rated, self.takings = takings.after_hand(
                self.rated, self.takings, showing, company
            )
        return self.rated.rating - before


@given(
    st.integers(20, 120),
    st.lists(
        st.tuples(
            st.integers(-24, 24),
            st.sets(st.integers(1, 3), min_size=1, max_size=2),
            st.integers(1, 20),
        ),
        max_size=25,
    ),
)
def test_no_order_of_meetings_gives_more_than_the_bound_from_each_person(weight, meetings):
    career, met = Career(weight), set()
    for surplus, company, hands in meetings:
        career.play(surplus, *company, hands=hands)
        met |= company
        assert career.rated.rating - 1500 <= MOST_FROM_ONE * len(met)


def test_two_accomplices_who_come_by_turns_run_dry():
    career = Career()
    assert sum(career.play(6, who, hands=50) for who in [ANN, BO] * 10) <= 2 * MOST_FROM_ONE


def test_a_loss_always_counts_and_may_be_won_back():
    career = Career()
    assert career.play(-6, ANN, BO, hands=20) == -180
    assert career.play(6, ANN, BO, hands=100) == 180 + 2 * MOST_FROM_ONE


def test_a_loss_that_was_made_up_elsewhere_cannot_be_won_back_as_well():
    career = Career()
    career.play(-6, ANN, hands=30)
    for number in range(810):
        career.play(0.7 * (number % 3 == 0), 10 + number % 29, 50 + number % 31)
    assert career.rated.rating == 1500
    assert career.play(6, ANN, hands=50) == MOST_FROM_ONE


def test_an_accomplice_cannot_hide_behind_passing_strangers():
    career = Career()
    career.play(0, ANN)
    assert sum(career.play(6, ANN, stranger) for stranger in range(10, 60)) == MOST_FROM_ONE


def test_bots_have_no_bound_and_make_room_as_fast_as_the_rating_forgets():
    career = Career()
    assert career.play(6, hands=20) == 180
    assert career.play(6, ANN, hands=20) == MOST_FROM_ONE
    career.play(0, hands=95)  # in which a rating forgets half of its past
    assert career.play(6, ANN, hands=20) == MOST_FROM_ONE // 2


def test_an_honest_climb_among_many_people_is_not_held_back_and_the_list_stays_short():
    career = Career()
    assert sum(career.play(2, number, 1000 + number) for number in range(200)) == 600
    assert len(career.takings) == MOST_PEOPLE + 2
    assert round(sum(each.thousandths for each in career.takings) / UNIT) == 600
