"""A shipped puzzle at the table."""

from collections.abc import Iterator
from dataclasses import replace

from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, ngettext, pgettext

from accounts.auth.guests import ensure_player
from game.engine import Action
from game.engine.moves import Ranks
from game.solver.position import Position, cards_of, ending_of, ranks_of
from game.study.puzzles import catalogue, progress, spoilers, wording
from game.study.puzzles.catalogue import Puzzle
from game.study.puzzles.playing.ending import MINE, Ending
from game.study.puzzles.solving import line_from
from game.study.table.exercise import Step, Trail
from game.study.table.panels import Button, Guide, Verdict
from game.tables.screen.replies import Hints

MISSED = "missed"  # a losing move, a hint or the solution
SHOWN = "shown"  # the site has made some of the player's moves, since the last restart


class PuzzleTable(Ending):
    template = "study/puzzles/table.html"

    def __init__(self, request: HttpRequest, puzzle: Puzzle) -> None:
        super().__init__(request)
        self.puzzle, self.start_from = puzzle, puzzle.position
        self.title = gettext("Puzzle %(number)d") % {"number": puzzle.id}
        self.way_out = reverse("puzzles")
        self._sign_for(request.user.pk)
        self.has_given_away = False  # in this request
        self._is_rated = puzzle.id not in spoilers.seen_in(request)
        # Read before a miss is recorded, so that the frame which shows the miss drops the price.
        self._price = progress.Progress(request.user.pk).price_of_a_miss(puzzle)

    def best_move(self, ending: Position) -> Ranks:
        return line_from(self.request, ending)[0]

    def move(self, trail: Trail, action: Action) -> Iterator[Step]:
        trail = self.after(trail, action)
        yield from self.onward(trail.marked(MISSED) if self._is_lost(trail) else trail)

    def command(self, trail: Trail, do: str) -> Iterator[Step]:
        if do == "hint" and self.is_own_turn(trail) and not self._is_lost(trail):
            yield (trail := trail.marked(MISSED))
            move = wording.move_name(self.best_move(ending_of(trail.state)))
            text = gettext("The winning move here: %(move)s.") % {"move": move}
            yield Guide(self._heading, text, self._buttons(trail))
        elif do == "hint":
            yield self.guide(trail)
        elif do == "solution":
            yield from self._played_out(self._last_won(trail).marked(MISSED).marked(SHOWN))
        elif do == "why" and self._is_lost(trail):
            yield from self._played_out(trail)
        elif do == "undo" and self._is_lost(trail):
            yield self._last_won(trail)
        elif do == "restart":
            yield replace(trail.back_to(0), marks=trail.marks - {SHOWN})
        else:
            yield from super().command(trail, do)

    def hints(self, trail: Trail) -> Hints:
        if self._is_lost(trail):
            return Hints()
        move = self.best_move(ending_of(trail.state))
        return Hints(plays=(cards_of(move, trail.state.hands[MINE]),) if move else ())

    def hint_price(self, trail: Trail) -> str:
        if MISSED in trail.marks or not (self._is_rated and self._price):
            return ""
        return gettext("-%(points)d rating") % {"points": self._price}

    def record(self, before: Trail, after: Trail) -> None:
        solved = not after.state.hands[MINE] and SHOWN not in after.marks
        if solved or MISSED in after.marks - before.marks:
            player, missed = ensure_player(self.request), MISSED in after.marks
            progress.note(
                player.pk,
                self.puzzle,
                timezone.now(),
                missed=missed,
                solved=solved,
                is_rated=self._is_rated,
            )
            self.has_given_away = missed
            self._sign_for(player.pk)

    def guide(self, trail: Trail) -> Guide:
        if self.is_over(trail):
            themes = " · ".join(str(wording.THEMES[theme]) for theme in self.puzzle.themes)
            return Guide(self._heading, themes)
        if self._is_lost(trail):
            why = Button(gettext("Show why"), "why")
            buttons = (self.undo_button(trail, is_primary=True), why)
            return Guide(gettext("That loses."), self._why(trail), buttons, is_warning=True)
        if SHOWN in trail.marks:
            text = gettext("This is the solution, against the longest resistance.")
        elif trail.actions:
            text = gettext("Right so far.")
        else:
            text = gettext("You lead. Go out first, whatever they do.")
        return Guide(self._heading, text, self._buttons(trail))

    def verdict(self, trail: Trail) -> Verdict:
        again = Button(pgettext("puzzle", "Start again"), "restart")
        if trail.state.hands[MINE]:
            undo = self.undo_button(trail, is_primary=True)
            buttons = (undo, again, Button(gettext("Solution"), "solution"))
            return Verdict(gettext("They went out first"), self._why(trail), buttons, False)
        if SHOWN in trail.marks:
            own = (ranks_of(trail.actions[n].cards) for n in self.own_moves(trail))
            text = " → ".join(map(wording.move_name, own))
            yourself = Button(gettext("Try it yourself"), "restart", is_primary=True)
            return Verdict(gettext("Solution"), text, (yourself, self._next()))
        share = Button(pgettext("puzzle", "Share"), opens="share-dialog")
        buttons = (self._next()._replace(is_primary=True), again, share)
        return Verdict(gettext("Solved!"), self._figures(), buttons)

    @property
    def _heading(self) -> str:
        return f"{self.title} · {wording.GRADES[self.puzzle.grade]}"

    def _sign_for(self, player_id: int | None) -> None:
        # So that nobody is rated for a position that another player has reached.
        self.key = f"puzzle:{self.puzzle.id}:{player_id}"

    def _buttons(self, trail: Trail) -> tuple[Button, ...]:
        solution = Button(gettext("Solution"), "solution", price=self.hint_price(trail))
        return (self.undo_button(trail), solution)

    def _next(self) -> Button:
        # `by` is "rating" or a theme. Without it, the ladder goes on.
        by = self.request.GET.get("by", "")
        later = (
            each.id
            for each in catalogue.puzzles().values()
            if each.id > self.puzzle.id and (not by or by in each.themes)
        )
        if (number := next(later, None)) is None:
            return Button(gettext("Next puzzle"), href=reverse("next_puzzle"))
        address = reverse("puzzle", args=[number], query={"by": by} if by else None)
        return Button(gettext("Next puzzle"), href=address)

    def _figures(self) -> str:
        own = progress.Progress(self.request.user.pk)
        change = own.latest_change(self.puzzle)
        rating = f"{own.rating} ({change:+})" if change else own.rating
        if (attempt := own.attempts.get(self.puzzle.id)) and not attempt.is_rated:
            text = gettext("This one is not rated, since its answer had been shown on this device.")
        elif change is not None and own.streak:
            text = gettext("Puzzle rating %(rating)s · streak %(streak)d")
        else:
            text = gettext("Puzzle rating %(rating)s. Only the first try is rated.")
        return text % {"rating": rating, "streak": own.streak}

    def _is_lost(self, trail: Trail) -> bool:
        if not trail.actions:
            return False
        if self.is_over(trail):
            return bool(trail.state.hands[MINE])
        mover_wins = len(line_from(self.request, ending_of(trail.state))) % 2 == 1
        return mover_wins != self.is_own_turn(trail)

    def _last_won(self, trail: Trail) -> Trail:
        """Go back to just before the move that lost, or to the start of a puzzle that is won."""
        if not self._is_lost(trail):
            return trail.back_to(0) if self.is_over(trail) else trail
        earlier = (trail.back_to(moves) for moves in reversed(self.own_moves(trail)))
        return next(each for each in earlier if not self._is_lost(each))

    def _played_out(self, trail: Trail) -> Iterator[Trail]:
        yield trail
        while not self.is_over(trail):
            yield (trail := self.after(trail, self.answer(trail)))

    def _why(self, trail: Trail) -> str:
        won = self._last_won(trail)
        mistake = ranks_of(trail.actions[len(won.actions)].cards)
        theirs = ending_of(won.state).after(mistake)
        turns = len(line_from(self.request, theirs)[::2])
        return ngettext(
            "After “%(move)s” they answer “%(answer)s”, and are out in %(turns)d turn.",
            "After “%(move)s” they answer “%(answer)s”, and are out within %(turns)d turns.",
            turns,
        ) % {
            "move": wording.move_name(mistake),
            "answer": wording.move_name(self.best_move(theirs)),
            "turns": turns,
        }
