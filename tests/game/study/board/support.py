import html
import re

from game.solver.notation import write
from game.solver.position import ranks_of
from game.study.board import line
from game.study.board.entry import COUNTS, HANDS
from game.study.board.forms import BoardForm
from game.study.board.walk import Walk


def walk_of(query):
    form = BoardForm(query)
    assert form.is_valid(), form.errors
    walk = Walk(form.position, form.query, query)
    assert not walk.trouble
    return walk


def as_remembered(state, *, with_played=True, is_open=False):
    """Enter a moment of card play as its mover would, with no history."""
    me, rules = state.waiting[0], state.rules
    seats = (me, *rules.seats_after(me))
    plays = [event.play for event in state.history if event.play]
    beat = line.spelt_play(plays.pop(), state.wild_rank) if state.to_beat else ""
    query = line.query_of(state._replace(history=()), 0, me, is_open=False)
    return query | {
        "role": ("landlord", "after", "before")[(me - state.landlord) % len(seats)],
        **{field: str(len(state.hands[seat])) for field, seat in zip(COUNTS, seats, strict=False)},
        **{
            field: write(ranks_of(state.hands[seat]))
            for field, seat in zip(HANDS, seats[: 3 if is_open else 1], strict=False)
        },
        "bottom": write(ranks_of(set(state.deal.bottom) & set(state.hands[state.landlord]))),
        "played": write(ranks_of(sum((play.cards for play in plays), ()))) * with_played,
        "beat": beat,
        "beat_by": "1" * (len(seats) == 3 and state.last_player == seats[1]),
        "conceded": str(state.conceded or ""),
    }


def choices(page):
    """Give each move that the page offers, as its cards or its word, with its address and text."""
    rows = re.findall(r'<li><a href="([^"]+)" rel="nofollow">(.*?)</a></li>', page)
    return {
        "".join(re.findall(r'data-card="(\w)', row)) or re.search('"word">(.*?)<', row)[1]: (
            html.unescape(path),
            re.sub("<.*?>", " ", row),
        )
        for path, row in rows
    }


def link(page, text):
    return html.unescape(re.search(rf'<a [^>]*href="([^"]+)"[^>]*>{text}', page)[1])
