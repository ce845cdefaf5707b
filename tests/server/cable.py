"""A relay on loopback that can go silent, as a network does, with no error on either side."""

import socket
import threading
from contextlib import suppress


class Cable:
    """`with Cable(port) as cable:` leads from `cable.url` to a port of this machine."""

    def __init__(self, port):
        self._port, self._listener = port, socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self._sockets, self._dead, self._is_cut = [], set(), False

    def cut(self):
        """Every connection so far is lost for good, and so is each one made before `mend`."""
        self._is_cut = True
        self._dead |= set(self._sockets)

    def mend(self):
        self._is_cut = False

    def _accept(self):
        with suppress(OSError):
            while True:
                ends = (
                    self._listener.accept()[0],
                    socket.create_connection(("127.0.0.1", self._port)),
                )
                self._sockets += ends
                if self._is_cut:
                    self._dead |= set(ends)
                for way in (ends, ends[::-1]):
                    threading.Thread(target=self._relay, args=way, daemon=True).start()

    def _relay(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if source not in self._dead:
                    sink.sendall(data)
            if source not in self._dead:
                sink.shutdown(socket.SHUT_WR)

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        for each in (self._listener, *self._sockets):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()
