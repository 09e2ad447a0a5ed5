"""A lesson at the practice table. The others follow its script; a wrong move is not made."""

from collections.abc import Iterator
from contextlib import suppress

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.auth import guests
from accounts.auth.throttle import Throttled
from accounts.refusals import Refusal
from game import engine, wording
from game.engine import Action, IllegalAction, State
from game.engine.cards import RANK_OF
from game.engine.gist import gist_of
from game.engine.stakes import spring
from game.study.lessons import course, progress
from game.study.lessons.script import Lesson, Part, Turn, action_of, actions_of
from game.study.table.exercise import Exercise, Step, Trail
from game.study.table.panels import Button, Guide, Verdict
from game.tables.screen.replies import Hints

_NEED_NO_LESSON = (engine.Refusal.AMBIGUOUS, engine.Refusal.NO_CARDS)


class LessonExercise(Exercise):
    template = "study/lesson.html"

    def __init__(self, request: HttpRequest, lesson: Lesson) -> None:
        super().__init__(request)
        self.lesson, self.key, self.title = lesson, f"lesson:{lesson.slug}", str(lesson.title)
        self.shows_stakes, self.shows_counter = lesson.shows_stakes, lesson.shows_counter
        self.way_out = reverse("learn")

    def opening(self, part: int) -> State:
        return self.lesson.parts[part].opening()

    def is_over(self, trail: Trail) -> bool:
        return len(trail.actions) >= len(self._part(trail).moves)

    def answer(self, trail: Trail) -> Action:
        word = self._part(trail).moves[len(trail.actions)]
        assert isinstance(word, str)
        return action_of(word, trail.state, trail.state.waiting[0])

    def guide(self, trail: Trail) -> Guide:
        heading = f"{trail.part + 1}/{len(self.lesson.parts)}"
        text = self.title if self.is_over(trail) else self._turn(trail).ask
        return Guide(heading, str(text))

    def move(self, trail: Trail, action: Action) -> Iterator[Step]:
        turn, state = self._turn(trail), trail.state
        try:
            made = _meaning(state, action)
        except IllegalAction as illegal:
            if illegal.reason in _NEED_NO_LESSON:
                raise
            yield Guide(wording.refusal_text(illegal), str(turn.why), is_warning=True)
            return
        if made in _meanings(state, turn.right):
            yield from super().move(trail, action)
            return
        why = next((why for word, why in turn.traps.items() if made in _meanings(state, word)), "")
        yield Guide(_("Not quite."), str(why or turn.why), is_warning=True)

    def hints(self, trail: Trail) -> Hints:
        right = actions_of(self._turn(trail).right, trail.state)
        return Hints(plays=tuple(action.cards for action in right if action.cards))

    def command(self, trail: Trail, do: str) -> Iterator[Step]:
        if do == "next" and self.is_over(trail) and not self._is_last(trail):
            yield from self.onward(self.start(trail.part + 1))
        elif do == "hint" and not self.is_over(trail):
            yield Guide(_("Hint"), str(self._turn(trail).why))

    def record(self, before: Trail, after: Trail) -> None:
        if self.is_over(after) and self._is_last(after):
            # One who cannot be given an account has still earned the end of the lesson.
            with suppress(Throttled, Refusal):
                progress.finish(guests.ensure_player(self.request).pk, self.lesson.slug)

    def verdict(self, trail: Trail) -> Verdict:
        moral = str(self._part(trail).moral)
        is_spring = self.lesson.shows_stakes and bool(spring(trail.state))
        if not self._is_last(trail):
            go_on = Button(_("Go on"), "next", is_primary=True, key="Enter")
            return Verdict(_("Well done"), moral, (go_on,), is_spring=is_spring)
        if following := course.NEXT.get(self.lesson.slug):
            label = _("Next: %(lesson)s") % {"lesson": following.title}
            href = reverse("lesson", args=[following.slug])
        else:
            label, href = _("Play a hand"), reverse("lobby")
        buttons = (
            Button(_("All lessons"), href=self.way_out),
            Button(label, href=href, is_primary=True, key="Enter"),
        )
        return Verdict(_("Lesson finished"), moral, buttons, is_spring=is_spring)

    def standing(self, trail: Trail, seat: int) -> str:
        is_partner = trail.state.landlord not in (None, self.seat, seat) and seat != self.seat
        return pgettext("seat", "Your partner") if is_partner else super().standing(trail, seat)

    def _part(self, trail: Trail) -> Part:
        return self.lesson.parts[trail.part]

    def _is_last(self, trail: Trail) -> bool:
        return trail.part == len(self.lesson.parts) - 1

    def _turn(self, trail: Trail) -> Turn:
        """Find the learner's present turn; while the others move, the one just taken."""
        moves = self._part(trail).moves[: len(trail.actions) + 1]
        return next(move for move in reversed(moves) if isinstance(move, Turn))


def _meaning(state: State, action: Action) -> object:
    """Say what a move is, whatever its suits. Raises IllegalAction."""
    event = engine.apply(state, action).history[-1]
    cards = event.play.cards if event.play else ()
    return gist_of(event), sorted(RANK_OF[card] for card in cards)


def _meanings(state: State, words: str) -> list[object]:
    return [_meaning(state, action) for action in actions_of(words, state)]
