"""The board's pages. A position is all in the address, so it can be passed on."""

from functools import partial
from hashlib import sha256
from unicodedata import normalize

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import links
from accounts.refusals import Withheld
from accounts.views.common import fresh_page
from game import previews
from game.engine import IllegalAction, Phase
from game.engine.actions import INTERJECTIONS
from game.hands import venues
from game.hands.models import Hand, HandSeat
from game.hands.replays import ended_hand, near_seat, number_in
from game.solver.notation import BadCards
from game.solver.position import Position as Ending
from game.solver.position import ranks_of
from game.study.board import line, records, showing, words
from game.study.board.advice import Advice, advice_on
from game.study.board.entry import Role
from game.study.board.forms import PILES, BoardForm
from game.study.board.pile import LONGEST_TEXT, Pile, understood
from game.study.board.position import Impossible, Position
from game.study.board.walk import Walk
from game.study.puzzles import catalogue, spoilers
from game.thinking.asking import ask, excuse, remembered
from game.thinking.pool import Kind
from game.thinking.worker import Unavailable
from game.wording import rank_name

MOVES_IN_SIGHT = 4
MOST_BYTES = 1_000_000  # of a file, so that the whole request is within the server's limit
_AT_HOME = {"four_with_two": "on", "loose_wings": "on"}  # as most kitchen tables play


@fresh_page
def page(request: HttpRequest, role: Role = Role.LANDLORD) -> HttpResponse:
    """Show the form, or the position that it has sent. `role` stands unless the address has one."""
    _refuse_during_a_contest(request)
    asked = request.GET.dict()
    asked["role"] = asked.get("role") or role
    # With `edit` the address has the whole form, and with `tab` what another tab's form held.
    if not asked.keys().isdisjoint(("edit", "tab")) or asked.keys().isdisjoint(PILES):
        usual = {} if asked["role"] == Role.ENDING or "edit" in asked else _AT_HOME
        return _form_page(request, BoardForm(initial=usual | asked))
    form = BoardForm(asked)
    if any(len(asked.get(name, "")) > line.LONGEST_LINE for name in ("moves", "was")):
        form.add_error(None, _("This link has more moves than any hand."))
    if not form.is_valid():
        return _form_page(request, form)
    walk = Walk(form.position, form.query, asked)
    context: dict[str, object] = {}
    if (typed := asked.get("play")) is not None:
        try:
            played = line.after(walk.position, typed[:LONGEST_TEXT])
            return redirect(walk.path_after(line.last_word(played)))
        except (BadCards, Impossible, IllegalAction) as fault:
            readings = showing.readings(walk, getattr(fault, "readings", ()))
            pile = Pile("play", typed, words.fault_text(fault), is_active=True)
            context = {"pile": pile, "readings": readings}
    response = render(request, "study/board/page.html", _shown(request, walk) | context)
    _note_a_spoiler(request, walk.position, response)
    return response


@fresh_page
def cards(request: HttpRequest) -> HttpResponse:
    """Show the cards that a field's text names, while it is being typed."""
    read, fault = understood(request.GET.get(next(iter(request.GET), ""), ""))
    context = {"cards": read, "fault": fault, "is_pass": line.is_pass(request.GET.get("play", ""))}
    return render(request, "study/board/understood.html", context)


@fresh_page
def from_a_hand(request: HttpRequest, slug: str) -> HttpResponse:
    hand, seats = ended_hand(request, slug)
    if venues.is_secret(hand):
        raise Withheld(_("Others have yet to play this deal, and the board's link would show it."))
    end = hand.states()[-1]
    move = number_in(request, "move", len(end.history)) or 0
    seat = near_seat(request, seats)
    # At a seat's own move the review judges the choice that it had, so the board asks that again.
    if move and (made := end.history[move - 1]).seat == seat and made.do not in INTERJECTIONS:
        move -= 1
    query = line.query_of(end, move, seat, is_open=request.GET.get("cards") != "own")
    return redirect(reverse("board", query=query))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def from_a_record(request: HttpRequest) -> HttpResponse:
    _refuse_during_a_contest(request)
    text, file = request.POST.get("text", ""), request.FILES.get("file")
    context = {"text": text, "most_bytes": MOST_BYTES}
    if file or text.strip():
        # A chat app may have changed its spaces, commas and brackets for others.
        pasted = normalize("NFKC", text).encode()
        try:
            found = ask(request, partial(records.opened, b"".join(file or [pasted])))
        except Unavailable as refusal:
            context["fault"] = excuse(refusal)
        else:
            if found.query:
                _tell_of(request, found)
                return redirect(reverse("board", query=found.query))
            context |= {"fault": words.broken_record(found.key), "detail": found.fault}
    elif request.method == "POST":
        context["fault"] = _("Paste a record, or choose its file.")
    return render(request, "study/board/record.html", context)


def _refuse_during_a_contest(request: HttpRequest) -> None:
    # Not by the player's claim: a tournament deals to an entrant who is still at another table.
    seats = HandSeat.objects.filter(
        has_won=None,
        hand__status=Hand.Status.RUNNING,
        hand__venue__in=venues.where(allows_advice=False),
    )
    if request.user.pk and seats.filter(player=request.user.pk).exists():
        raise Withheld(
            _(
                "You are in a ranked, daily or tournament hand, where everyone plays unaided. "
                "The board opens again when it ends."
            )
        )


def _form_page(request: HttpRequest, form: BoardForm) -> HttpResponse:
    role = form["role"].value()
    context = {
        "form": form,
        "role": role,
        "piles": form.piles(),
        "switches": form.switches(),
        "errors": form.general_errors(),
        "tab": role if role in (Role.BIDDING, Role.ENDING) else "play",
        "kept": {name: request.GET[name] for name in ("moves", "at") if name in request.GET},
    }
    return render(request, "study/board/form.html", context)


def _shown(request: HttpRequest, walk: Walk) -> dict[str, object]:
    position, link = walk.position, links.to_pass_on(request, walk.path)
    state, sides = position.state, showing.sides_of(position)
    held = " ".join(map(rank_name, reversed(ranks_of(sides[-1].cards))))
    context: dict[str, object] = {
        "walk": walk,
        "position": position,
        "state": state,
        "sides": sides,
        "bottom": () if position.lacks_bottom or state.landlord is None else state.deal.bottom,
        "facts": showing.facts_of(position),
        "steps": showing.steps_of(walk),
        "back": walk.at and walk.path_to(walk.at - 1),
        "on": walk.at < len(walk.words) and walk.path_to(walk.at + 1),
        "link": link,
        "link_preview": previews.of(request, _("What would you do?"), [held])._replace(url=link),
    }
    if state.is_over:
        return context | {"heading": words.outcome(position)}
    if position.lacks_bottom:
        asking = {"pile": Pile("bottom", is_active=True), "pile_label": _("Bottom cards")}
        return context | asking | {"heading": _("What were the bottom cards?")}
    if state.phase is Phase.PLAYING:
        context |= {"pile": Pile("play", is_active=True), "pile_label": _("The cards to play")}
    if not position.knows(position.turn):
        return context | {"heading": words.question(position), "answers": showing.answers(walk)}
    try:
        advice = _advice_at(request, walk)
    except Unavailable as refusal:
        return context | {"heading": excuse(refusal), "is_excused": True, "pile": None}
    choices = showing.advised(walk, advice)
    return context | {
        "heading": words.verdict(position, advice),
        "basis": words.basis(position, advice),
        "advice": advice,
        "best": choices[:MOVES_IN_SIGHT],
        "rest": choices[MOVES_IN_SIGHT:],
        "may_go_deeper": advice.is_too_hard and not _goes_deep(walk),
    }


def _advice_at(request: HttpRequest, walk: Walk) -> Advice:
    """Search briefly first, so that an easy position never waits behind another's hard one."""

    def asked(kind: Kind) -> Advice:
        entered = sorted(item for item in walk.entered.items() if item[0] != "long")
        key = sha256(repr((kind, entered, walk.words[: walk.at])).encode()).hexdigest()
        work = partial(advice_on, walk.position, is_long=kind is Kind.LONG)
        return remembered(f"board:{key}", partial(ask, request, work, kind))

    advice = asked(Kind.SHORT)
    return asked(Kind.LONG) if advice.is_too_hard and _goes_deep(walk) else advice


def _goes_deep(walk: Walk) -> bool:
    return walk.position.is_ending or "long" in walk.entered


def _note_a_spoiler(request: HttpRequest, position: Position, response: HttpResponse) -> None:
    if position.is_open and not position.state.is_over:
        hands = list(map(ranks_of, position.state.hands))
        for other in hands:
            if puzzle := catalogue.with_hands_of(Ending(hands[position.turn], other)):
                spoilers.remember(request, response, puzzle.id)


def _tell_of(request: HttpRequest, found: records.Opened) -> None:
    if found.has_more:
        messages.info(request, _("There were several records. This is the first."))
    if found.illegal:
        messages.warning(request, words.misfit(found.illegal[0], IllegalAction(found.illegal[1])))
