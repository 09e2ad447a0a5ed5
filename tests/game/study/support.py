"""Uses the practice table as its script does."""

import re

from tests.game.engine.staging import cards


class Sitting:
    def __init__(self, client, path):
        self.client, self.path = client, path
        self.page = client.get(path).text
        self.at = re.search(r'data-at="(.*?)"', self.page)[1]
        self.frames, self.seen = [], self.page

    def send(self, do, **more):
        """Returns all that the answer shows."""
        message = {"do": do, "at": self.at, "question": "", "hand": "", **more}
        answer = self.client.post(self.path, message, content_type="application/json").json()
        self.at, self.frames = answer["position"], [frame["html"] for frame in answer["frames"]]
        self.seen += "".join(self.frames)
        return "".join(self.frames)

    @property
    def held(self):
        own = re.findall(r'<div id="own-cards".*?</div>', self.seen)[-1]
        return re.findall(r'data-card="(\w+)"', own)

    def play(self, ranks, **more):
        return self.send("play", cards=cards(ranks, self.held), **more)
