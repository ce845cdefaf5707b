"""A limit on a request's headers. Uvicorn's fast parser has none, and slows down as they grow."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from rollwise.server.errors import LARGEST_HEADERS, headers_too_large

#: Seconds for which the rest of a refused request is ignored. Closing at once loses the answer.
_LINGER = 2.0


class BoundedHeaders(HttpToolsProtocol):
    #: Bytes that the parser has taken since it last finished something: headers, or part of a body.
    _unfinished = 0
    _refused = False

    def data_received(self, data: bytes) -> None:
        while data and not self._refused and not self.transport.is_closing():
            if room := LARGEST_HEADERS - self._unfinished:
                piece, data = data[:room], data[room:]
                self._unfinished += len(piece)
                super().data_received(piece)
            else:
                self._refuse()

    def on_headers_complete(self) -> None:
        self._unfinished = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._unfinished = 0
        super().on_body(body)

    def _refuse(self) -> None:
        self._refused = True
        answer = headers_too_large()
        headers = [b": ".join(header) for header in answer.raw_headers]
        lines = [b"HTTP/1.1 431 Request Header Fields Too Large", *headers, b"connection: close"]
        self.transport.write(b"\r\n".join([*lines, b"", bytes(answer.body)]))
        asyncio.get_running_loop().call_later(_LINGER, self.transport.close)
