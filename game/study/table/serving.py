"""One address serves an exercise: a GET gives the page, and a POST answers a command."""

from collections.abc import Iterator

import msgspec
from django.contrib import messages
from django.http import HttpResponse, HttpResponseBadRequest, HttpResponseNotAllowed, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.translation import get_language, gettext
from django_htmx.http import HttpResponseClientRefresh
from msgspec.structs import replace

from game import wording
from game.engine import Do, IllegalAction, Phase
from game.study.table import signed_trail
from game.study.table.exercise import Exercise, Step, Trail
from game.study.table.screen import fragments_of, question_of, scene_of
from game.tables.play import commands
from game.tables.screen import replies
from game.tables.screen.viewer import layout_context
from game.tables.state.command import Token
from game.thinking.asking import excuse
from game.thinking.worker import Unavailable

_AS_AT_A_REAL_TABLE = {*Do, "preview", "history"}  # any other command is the exercise's own
_IN_EVERY_FRAME = ("guide", "result", "state")  # a reply may have replaced the guide


class Envelope(msgspec.Struct):
    at: str
    do: Token


def serve(exercise: Exercise, context: dict[str, object] | None = None) -> HttpResponse:
    """Answer the exercise's request. `context` is for a template that extends the page."""
    if exercise.request.method == "POST":
        response = _answer(exercise)
    elif exercise.request.method in ("GET", "HEAD"):
        try:
            response = _page(exercise, context or {})
        except Unavailable as refusal:
            told = {"excuse": excuse(refusal), "exercise": exercise}
            response = render(exercise.request, "study/table/unanswered.html", told, status=503)
    else:
        response = HttpResponseNotAllowed(["GET", "HEAD", "POST"])
    add_never_cache_headers(response)
    return response


def _page(exercise: Exercise, context: dict[str, object]) -> HttpResponse:
    request, trail = exercise.request, exercise.start()
    if carried := request.GET.get("at"):
        try:
            trail = signed_trail.unpack(exercise, carried)
        except signed_trail.StaleTrail:
            messages.info(request, gettext("That position could not be read. This is the start."))
    *_, trail = exercise.onward(trail)
    language = get_language()
    parts = {name: part.html(language) for name, part in fragments_of(exercise, trail).items()}
    own = {"exercise": exercise, "at": signed_trail.pack(exercise, trail)}
    layout = layout_context(scene_of(exercise, trail).table.setup, exercise.seat, parts)
    return render(request, exercise.template, layout | own | context)


def _answer(exercise: Exercise) -> HttpResponse:
    try:
        text = exercise.request.body.decode()
        sent = msgspec.json.decode(text, type=Envelope)
        message = commands.parse(text) if sent.do in _AS_AT_A_REAL_TABLE else sent.do
        before = signed_trail.unpack(exercise, sent.at)
    except (commands.Malformed, msgspec.DecodeError, RecursionError, UnicodeError):
        return HttpResponseBadRequest("That is not a command of the practice table.")
    except signed_trail.StaleTrail:
        return HttpResponseClientRefresh()  # the page then says so
    try:
        steps = _steps(exercise, before, message)
        after = next((step for step in reversed(steps) if isinstance(step, Trail)), before)
        if after != before:
            exercise.record(before, after)
        frames = list(_frames(exercise, before, steps))
    except Unavailable as refusal:
        after, frames = before, list(_frames(exercise, before, [replies.Notice(excuse(refusal))]))
    return JsonResponse(
        {
            "frames": frames,
            "position": signed_trail.pack(exercise, after),
            "csrf": get_token(exercise.request),  # becoming a guest changes it
        }
    )


def _steps(exercise: Exercise, trail: Trail, message: commands.Parsed | str) -> list[Step]:
    if isinstance(message, commands.Query):
        return [replies.reply_to(message, scene_of(exercise, trail))]
    if isinstance(message, str):
        steps = list(exercise.command(trail, message))
        return [*steps, *_hints(exercise, trail)] if message == "hint" else steps
    if not isinstance(message, commands.InHand) or exercise.is_over(trail):
        return []
    try:
        return list(exercise.move(trail, message.action(exercise.seat)))
    except IllegalAction as illegal:
        if not illegal.readings:
            return [replies.Notice(wording.refusal_text(illegal))]
        return [replies.Chooser(illegal.readings, trail.state.wild_rank, question_of(trail))]


def _hints(exercise: Exercise, trail: Trail) -> Iterator[Step]:
    is_to_play = trail.state.phase is Phase.PLAYING and exercise.seat in trail.state.waiting
    if is_to_play and not exercise.is_over(trail):
        yield replace(exercise.hints(trail), question=question_of(trail))


def _frames(exercise: Exercise, before: Trail, steps: list[Step]) -> Iterator[dict[str, object]]:
    """Yield what each step changes. The browser pauses before a frame that adds a move."""
    language, shown, last = get_language(), None, None
    for step in steps:
        if not isinstance(step, Trail):
            yield {"html": step.html(language), "waits": False}
            continue
        shown, parts = shown or fragments_of(exercise, before), fragments_of(exercise, step)
        changed = [new for at, new in parts.items() if new != shown[at] or at in _IN_EVERY_FRAME]
        waits = last is not None and step.actions != last.actions
        yield {"html": "".join(part.html(language) for part in changed), "waits": waits}
        shown, last = parts, step
