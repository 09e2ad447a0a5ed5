"""Whether a program may open its socket and keep it, and where it is expected."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery

from accounts.club import maintenance
from accounts.models import Player
from game.arena import connection, messages
from game.engine import view_of
from game.hands.careers import day_of
from game.hands.models import Hand, HandSeat
from game.programs import owning
from game.programs.models import Program, ProgramSettings
from game.ranked.models import RatingChange
from game.realtime import close_codes
from game.tables.models import Claim

BAD_REQUEST = 4400
MOST_MISSED = 10  # results that are sent late, since each hand has to be replayed


class Refused(Exception):
    """A socket is closed with this code, once it has been told the reason."""

    def __init__(self, code: int, reason: str) -> None:
        super().__init__(reason)
        self.code, self.reason = code, reason


class Order(NamedTuple):
    """What a socket is to do now."""

    table_id: str | None = None
    refusal: Refused | None = None
    must_leave: bool = False  # its table too, since it will not be let back in
    stays_for: tuple[str, ...] = ()  # the rule sets by which it would play another hand there
    last_hand_id: int = 0  # its latest that is finished
    is_paused: bool = False  # it waits for a rated hand, and the site is closed for maintenance


class LastHand(NamedTuple):
    """The hand after which a socket is owed results. Before a program's first, it is blank."""

    pk: int = 0
    slug: str = ""


NO_TOKEN = (close_codes.FORBIDDEN, "the token is unknown, or has been revoked")
SWITCHED_OFF = (close_codes.SHUT_OUT, "programs are switched off on this site")
NOT_ALLOWED = (close_codes.SHUT_OUT, "the program or its owner is banned, or may not come here")
REPLACED = (close_codes.REPLACED, "the program has connected again, or has a new token")
ENOUGH_FOR_TODAY = (close_codes.FORBIDDEN, f"a day has {connection.MOST_RATED} rated hands at most")


def identify(authorization: str, now: datetime) -> Program:
    """Find the program whose token this header holds, or raise Refused."""
    scheme, _, token = authorization.partition(" ")
    if scheme.lower() != "bearer":
        raise Refused(close_codes.FORBIDDEN, "send the header Authorization: Bearer TOKEN")
    own = Program.objects.filter(token_digest=owning.digest_of(token.strip()))
    if not (program := own.select_related("player").first()):
        raise Refused(*NO_TOKEN)
    if not ProgramSettings.current().is_on:
        raise Refused(*SWITCHED_OFF)
    if not own.allowed(now).exists():
        raise Refused(*NOT_ALLOWED)
    return program


@transaction.atomic
def go_online(
    program: Program, query: Mapping[str, str], socket_id: str, process_id: str, now: datetime
) -> LastHand:
    """Make this the program's one socket, with what its address asks for, or raise Refused."""
    try:
        rule_sets = connection.read_rule_sets(query.get("rules", connection.RATED[0]))
        text = query.get("rated", "0")
        rated = int(text) if text.isdecimal() and len(text) < 10 else -1
        connection.check_rated(rated, rule_sets)
    except ValueError as fault:
        raise Refused(BAD_REQUEST, str(fault)) from None
    # This takes the lock that a settlement needs, so a hand is counted here or there, not both.
    Player.objects.filter(pk=program.pk).update(last_seen_at=now)
    last_hand = _last_hand(program.pk, query.get("last_hand"))
    missed = RatingChange.objects.filter(player=program.pk, hand__gt=last_hand.pk).count()
    own = Program.objects.filter(pk=program.pk, token_digest=program.token_digest)
    place = {"socket_id": socket_id, "process_id": process_id}
    if not own.update(**place, rule_sets=rule_sets, rated_left=max(rated - missed, 0)):
        raise Refused(*NO_TOKEN)
    return last_hand


def results_after(program_id: int, hand_id: int) -> dict[int, messages.Result]:
    """Read the results of the program's later hands, by their ids and oldest first."""
    changes = RatingChange.objects.filter(player=program_id, hand__gt=hand_id)
    seats = _finished(program_id).filter(hand__gt=hand_id).select_related("hand")
    finished = list(seats.reverse())  # first, or a hand that ends now would lack its rating
    ratings = dict(changes.values_list("hand", "after"))
    return {
        own.hand_id: messages.result(
            view_of(own.hand.states()[-1], own.seat), own.hand.slug, ratings.get(own.hand_id)
        )
        for own in finished
    }


def _last_hand(program_id: int, named: str | None) -> LastHand:
    """Find the hand that the program names among its recent ones, or else take its latest."""
    rows = _finished(program_id).values_list("hand", "hand__slug")[: MOST_MISSED + 1]
    recent = [*map(LastHand._make, rows), LastHand()][: MOST_MISSED + 1]
    return next((hand for hand in recent if hand.slug == named), recent[0])


def _finished(program: int | OuterRef) -> QuerySet[HandSeat]:
    seats = HandSeat.objects.filter(Q(player=program), hand__status=Hand.Status.FINISHED)
    return seats.order_by("-hand_id")


def go_offline(socket_ids: Collection[str]) -> None:
    Program.objects.filter(socket_id__in=socket_ids).update(socket_id="", process_id="")


def orders_for(sockets: Mapping[str, int], now: datetime) -> dict[str, Order]:
    """Read, for each socket's id and its program, what it is to do."""
    own = Program.objects.filter(pk__in=sockets.values())
    programs, is_on = own.in_bulk(), ProgramSettings.current().is_on
    allowed = set(own.allowed(now).values_list("pk", flat=True))
    seats = dict(Claim.objects.filter(pk__in=programs).values_list("pk", "table"))
    latest = Subquery(_finished(OuterRef("pk")).values("hand")[:1])
    last_hands, is_closed = dict(own.values_list("pk", latest)), maintenance.is_on()

    def order_for(socket_id: str, program: Program | None) -> Order:
        table_id = seats.get(program.pk) if program else None
        if program is None or program.token_digest is None:
            return Order(table_id, Refused(*NO_TOKEN), must_leave=True)
        if not is_on or program.pk not in allowed:
            return Order(table_id, Refused(*NOT_ALLOWED if is_on else SWITCHED_OFF), True)
        if program.socket_id != socket_id:
            return Order(refusal=Refused(*REPLACED))
        today = program.rated_that_day if program.rated_on == day_of(now) else 0
        if program.rated_left and today >= connection.MOST_RATED and not table_id:
            return Order(refusal=Refused(*ENOUGH_FOR_TODAY))
        if program.rated_left and is_closed and not table_id:
            return Order(is_paused=True)
        is_willing = table_id and not program.rated_left
        return Order(table_id, stays_for=tuple(program.rule_sets) if is_willing else ())

    return {
        socket_id: order_for(socket_id, programs.get(pk))._replace(
            last_hand_id=last_hands.get(pk) or 0
        )
        for socket_id, pk in sockets.items()
    }
