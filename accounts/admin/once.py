"""Makes every form of the admin act once, and gives a repeat the answer that the first got.

Django masks the CSRF token afresh on each page, so two requests with the same address and fields
are one form, sent twice. A browser drops the first answer at the second click, cookies and all.
"""

import time
from base64 import urlsafe_b64encode
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from html import unescape
from typing import Any

import msgspec
from cryptography.fernet import Fernet
from django.contrib import auth, messages
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.html import conditional_escape, strip_tags
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from accounts.auth.sessions import session_of
from accounts.models import Player, SentForm

# Later, as after going back a page, the old answer would pass for the outcome of a new deed.
SAME_PRESS = timedelta(minutes=1)
PATIENCE = timedelta(seconds=45)  # for the first request to end; its process may have died
LOOK_EVERY_S = 0.05


class Answer(msgspec.Struct):
    given_at: datetime
    status: int
    headers: dict[str, str]
    cookies: list[str]
    content: bytes
    said: list[str]

    def response(self) -> HttpResponse:
        response = HttpResponse(self.content, status=self.status, headers=self.headers)
        for cookie in self.cookies:
            response.cookies.load(cookie)
        return response


class Sending:
    """Keeps and finds the answer to one request's form.

    The answer may hold a login link, so the key to it is never stored.
    """

    def __init__(self, request: HttpRequest) -> None:
        self.session = session_of(request)
        files = [(each.name, each.size) for _name, given in request.FILES.lists() for each in given]
        keys = self.session.offered_keys
        form = ascii([keys, request.get_full_path(), list(request.POST.lists()), files])
        secret = salted_hmac("admin form", form, algorithm="sha512").digest()
        self.digest, self.seal = secret[:32].hex(), Fernet(urlsafe_b64encode(secret[32:]))
        self.row = SentForm.objects.filter(pk=self.digest)

    def is_from_an_operator(self) -> bool:
        player_id = self.session.get(auth.SESSION_KEY, 0)
        return Player.objects.filter(pk=player_id, is_staff=True).exists()

    def claim(self) -> bool:
        """Return True for the first request alone, in whichever process it is."""
        _row, is_new = self.row.get_or_create(pk=self.digest, defaults={"sent_at": timezone.now()})
        return is_new

    def wait_for_first(self) -> SentForm | None:
        """Return the first request's row, if there is one, once it has ended or is overdue."""
        while (first := self.row.first()) and not first.sealed_answer:
            if timezone.now() > first.sent_at + PATIENCE:
                break
            time.sleep(LOOK_EVERY_S)
        return first

    def keep(self, request: HttpRequest, response: HttpResponse) -> None:
        if response.streaming or response.has_header("Content-Disposition"):
            self.row.delete()  # a download leaves the page as it is, and may be asked for again
            return
        answer = Answer(
            given_at=timezone.now(),
            status=response.status_code,
            headers=dict(response.items()),
            cookies=[cookie.OutputString() for cookie in response.cookies.values()],
            content=response.content,
            said=[_plain(message.message) for message in messages.get_messages(request)],
        )
        packed = msgspec.msgpack.encode(answer, enc_hook=str.__str__)  # for Django's SafeString
        self.row.update(sealed_answer=self.seal.encrypt(packed).decode())

    def answer_of(self, first: SentForm) -> Answer | None:
        if not first.sealed_answer:
            return None
        return msgspec.msgpack.decode(self.seal.decrypt(first.sealed_answer), type=Answer)


class OnceMiddleware:
    """Answers repeats. It stands outside the messages' middleware, so as to repeat their cookie."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Any) -> HttpResponse:
        if not _is_admin_form(request):
            return self.get_response(request)
        sending = Sending(request)
        while not (first := sending.wait_for_first()):
            if not sending.is_from_an_operator():  # a stranger's form is not worth a row
                return self.get_response(request)
            if sending.claim():
                response = self.get_response(request)
                with suppress(DatabaseError):  # the deed is done, and this browser can be told
                    sending.keep(request, response)
                return response
        answer = sending.answer_of(first)
        if answer and timezone.now() < answer.given_at + SAME_PRESS:
            return answer.response()
        request.sent_before = _news_of(first, answer)
        return self.get_response(request)

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        """Keep a late repeat from its view, now that there are messages to tell it with."""
        if not (news := getattr(request, "sent_before", None)):
            return None
        messages.warning(request, news)
        page = request.headers.get("Referer", "")
        is_ours = url_has_allowed_host_and_scheme(page, request.get_host())
        return HttpResponseRedirect(page if is_ours else reverse("admin:index"))


def _is_admin_form(request: HttpRequest) -> bool:
    if request.method != "POST" or not request.path.startswith(reverse("admin:index")):
        return False
    # A script may send the cookie's own token, which is shorter, and the same every time.
    return bool(len(request.POST.get("csrfmiddlewaretoken", "")) == CSRF_TOKEN_LENGTH)


def _plain(words: str) -> str:
    """Return a message's text, without the link that it may have."""
    return unescape(strip_tags(conditional_escape(words)))


def _news_of(first: SentForm, answer: Answer | None) -> str:
    when = {"time": f"{timezone.localtime(first.sent_at):%m-%d %H:%M}"}
    if answer is None:
        text = _(
            "This form was sent at %(time)s, and has not finished. "
            "See whether it took effect before you fill it in again."
        )
        return text % when
    text = _("This form was already sent at %(time)s, so nothing was done this time.") % when
    if answer.said:
        text += " " + _("The answer then: %(words)s") % {"words": " ".join(answer.said)}
    return text
