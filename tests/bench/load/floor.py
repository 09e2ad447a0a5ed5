"""The floor: a bare consumer under the same daphne, which answers one message with three."""

import sys
from collections import defaultdict

REPLY = "x" * 1000


def serve(port):
    import django
    from channels.generic.websocket import AsyncWebsocketConsumer
    from daphne.server import Server
    from django.conf import settings

    settings.configure()
    django.setup()
    tables = defaultdict(list)

    class Echo(AsyncWebsocketConsumer):
        async def connect(self):
            tables[self.scope["path"]].append(self)
            await self.accept()

        async def receive(self, text_data=None, bytes_data=None):
            for consumer in tables[self.scope["path"]]:
                await consumer.send(REPLY)

    Server(Echo.as_asgi(), endpoints=[f"tcp:port={port}:interface=127.0.0.1"]).run()


if __name__ == "__main__":
    serve(int(sys.argv[1]))
