"""A page's player's socket, without the socket: what the site would push to it now."""

import html
import re
from urllib.parse import urlsplit

from django.http import QueryDict
from django.utils import timezone
from django.utils.html import strip_tags

from game.realtime import rounds
from game.realtime.player_socket import subscription
from game.realtime.topics import Edition


def words(text):
    return " ".join(html.unescape(strip_tags(getattr(text, "text", text))).split())


def news_path(page):
    return html.unescape(re.search(r'ws-connect="(/ws/player/[^"]*)"', page)[1])


class OpenPage:
    def __init__(self, response, player=None, now=timezone.now):
        asked = QueryDict(urlsplit(news_path(response.text)).query)
        self.reader, names = subscription(asked, player and player.pk, "en", "token")
        topics = {name: topic for each in rounds.ROUNDS for name, topic in each.topics.items()}
        self.topics = [topics[name] for name in names]
        self.now = now

    def news(self):
        """The next frame, or nothing."""
        return Edition(self.now()).write({self.reader: self.topics}).get(self.reader, "")

    def summons(self):
        found = re.search(r'id="summons" data-path="([^"]+)"', self.news())
        return found and found[1]
