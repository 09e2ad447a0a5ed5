"""A stretch of network between the site and a server on loopback, whose far end can vanish."""

import ctypes
import socket
import struct
import threading
from contextlib import suppress

SO_ATTACH_FILTER = 26  # Linux's
_TAKE_NO_PACKET = ctypes.create_string_buffer(struct.pack("HBBI", 0x06, 0, 0, 0))  # BPF: return 0


class Relay:
    def __init__(self, far_port):
        self._far_port = far_port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._pairs, self._lost = [], set()

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *error):
        for end in [self._listener, *(end for pair in self._pairs for end in pair)]:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()

    def lose_every_connection(self):
        """As when a cable is pulled: neither side is told, and not even TCP answers the site."""
        program = struct.pack("HP", 1, ctypes.addressof(_TAKE_NO_PACKET))
        for near, far in list(self._pairs):
            self._lost |= {near, far}
            near.setsockopt(socket.SOL_SOCKET, SO_ATTACH_FILTER, program)

    def _accept(self):
        with suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                far = socket.create_connection(("127.0.0.1", self._far_port))
                self._pairs.append((near, far))
                for ends in ((near, far), (far, near)):
                    ends[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._copy, args=ends, daemon=True).start()

    def _copy(self, source, sink):
        with suppress(OSError):
            while (data := source.recv(65536)) and source not in self._lost:
                sink.sendall(data)
            if source not in self._lost:
                sink.shutdown(socket.SHUT_WR)
