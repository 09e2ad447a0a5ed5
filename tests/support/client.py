"""A player without a browser: real HTTP, a real socket, and only the fragments to go by."""

import asyncio
import email
import html
import http.cookiejar
import io
import json
import re
import secrets
import urllib.parse
import urllib.request
import urllib.response

from websockets.asyncio.client import connect

ROOT_ELEMENT = re.compile(r'<(?!span)\w+ id="([\w-]+)"')  # a span's id only labels something
ATTRIBUTE = re.compile(r'data-([\w-]+)(?:="([^"]*)")?')
BUTTON = re.compile(r"""name="do" value="(\w+)"(?: hx-vals=(['"])(.*?)\2)?""")


def split_fragments(frame):
    """By the ids of their roots."""
    starts = list(ROOT_ELEMENT.finditer(frame))
    ends = [*(start.start() for start in starts[1:]), len(frame)]
    return {start[1]: frame[start.start() : end] for start, end in zip(starts, ends, strict=False)}


class Visitor:
    """One browser's cookies."""

    def __init__(self, url):
        self.url = url
        self.jar = http.cookiejar.CookieJar()
        self._opener = urllib.request.build_opener(urllib.request.HTTPCookieProcessor(self.jar))
        self._opener.addheaders = [("Origin", url)]

    @property
    def cookies(self):
        return {cookie.name: cookie.value for cookie in self.jar}

    def cookie(self, purpose):
        """The value of a cookie, whatever the site's tag in its name; None if there is none."""
        tagged = (value for name, value in self.cookies.items() if name.startswith(f"{purpose}-"))
        return next(tagged, self.cookies.get(purpose))

    def set_cookie(self, name, value):
        headers = email.message_from_string(f"Set-Cookie: {name}={value}; Path=/")
        response = urllib.response.addinfourl(io.BytesIO(), headers, self.url)
        self.jar.extract_cookies(response, urllib.request.Request(self.url))

    def get(self, path):
        """Follows redirects; returns the last path and its page."""
        return self._fetch(path, None)

    def post(self, path, **fields):
        if not self.cookie("csrftoken"):
            self.get("/")
        fields["csrfmiddlewaretoken"] = self.cookie("csrftoken")
        return self._fetch(path, urllib.parse.urlencode(fields).encode())

    def sit(self, room="novice"):
        """Returns the table's id. The first time, this makes a guest."""
        path, page = self.post(f"/rooms/{room}/enter/")
        assert path.startswith("/tables/"), page
        return path.split("/")[2]

    def _fetch(self, path, body):
        with self._opener.open(self.url + path, body, timeout=30) as response:
            return urllib.parse.urlsplit(response.url).path, response.read().decode()


class TableClient:
    """Keeps the latest of each fragment by its id, as the page would."""

    def __init__(self, visitor, table_id, url=None):
        self.visitor, self.table_id, self.url = visitor, table_id, url or visitor.url
        self.fragments = {}
        self.frames = []
        self.socket = None

    async def connect(self, path=None):
        cookies = "; ".join(f"{name}={value}" for name, value in self.visitor.cookies.items())
        self.socket = await connect(
            self.url.replace("http", "ws", 1) + (path or f"/ws/tables/{self.table_id}/"),
            origin=self.url,
            additional_headers={"Cookie": cookies},
            proxy=None,
            ping_interval=None,  # as in a browser
        )
        return self

    async def close(self):
        await self.socket.close()

    async def send(self, do, **details):
        await self.socket.send(json.dumps({"do": do, **details}))

    async def receive(self, timeout_s=30):
        """Returns the ids of the fragments in the next frame. Like a page, it adds to a shuffle."""
        frame = await asyncio.wait_for(self.socket.recv(), timeout_s)
        self.frames.append(frame)
        self.fragments |= (changed := split_fragments(frame))
        if "seal" in changed and "wants-randomness" in (seal := self.data("seal")):
            value = secrets.token_hex(16)
            await self.send("randomness", commitment=seal["commitment"], value=value)
        return list(changed)

    async def until(self, condition):
        while not condition():
            await self.receive()

    async def ask(self, do, reply, **details):
        await self.send(do, **details)
        while reply not in await self.receive():
            pass
        return self.data(reply)

    def data(self, fragment):
        """The data attributes of a fragment's root."""
        return dict(ATTRIBUTE.findall(self.fragments.get(fragment, "").partition(">")[0]))

    def values(self, fragment, name):
        return re.findall(rf'data-{name}="([^"]*)"', self.fragments.get(fragment, ""))

    def commands(self, fragment):
        """What each of a fragment's buttons sends."""
        found = BUTTON.findall(self.fragments.get(fragment, ""))
        return [{"do": do, **json.loads(html.unescape(values) or "{}")} for do, _, values in found]

    @property
    def state(self):
        return self.data("state")

    @property
    def cards(self):
        return self.values("own-cards", "card")

    @property
    def buttons(self):
        return [do for do, *_ in BUTTON.findall(self.fragments.get("controls", ""))]

    @property
    def deltas(self):
        return [int(delta) for delta in self.values("result", "delta")]

    async def next_command(self):
        """What a simple player would send now, if anything: bid 3, call, or play the first hint."""
        question = self.state.get("question")
        if "play" in self.buttons:
            hints = await self.ask("hint", "hints")
            cards = hints["plays"].split(",")[0].split()
            return {"do": "play", "question": hints["question"], "cards": cards}
        if "bid" in self.buttons:
            return {"do": "bid", "question": question, "points": 3}
        if self.buttons:
            return {"do": "call" if "call" in self.buttons else "pass", "question": question}
        return None

    async def play_hand(self):
        """Plays until a result is up, and returns each seat's coins or points."""
        answered = None
        while not self.deltas:
            asked = (self.state.get("question"), self.state.get("stage"), tuple(self.buttons))
            if asked != answered and (command := await self.next_command()):
                answered = asked
                await self.send(**command)
            if "chooser" in await self.receive():
                reading = self.commands("chooser")[0]
                await self.send(question=self.data("chooser")["question"], **reading)
        return self.deltas
