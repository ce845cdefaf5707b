"""Where a server can be reached, and so whom it may trust."""

import ipaddress
import socket
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlsplit

from rollwise.games.errors import UnreadableError
from rollwise.games.parsing import quote
from rollwise.server import network
from rollwise.text.messages import msg


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host == "localhost"


def parse_public_url(text: str) -> str:
    """The address that a reverse proxy serves, without its last slash."""
    try:
        parts = urlsplit(text.strip())
        whole = f"{parts.scheme}://{parts.netloc}".lower()
        if parts.scheme in ("http", "https") and parts.hostname and parts.path in ("", "/"):
            return whole
    except ValueError:
        pass
    raise UnreadableError(
        msg("The public URL looks like https://dice.example, not {given}.", given=quote(text))
    )


@dataclass(frozen=True)
class Addresses:
    """Those of one server: for its own machine, and for other devices."""

    host: str = "127.0.0.1"
    port: int = 8000
    public_url: str | None = None

    @cached_property
    def local(self) -> bool:
        """Whether only this machine's own user can reach it."""
        return is_loopback(self.host) and not self.public_url

    @property
    def _everywhere(self) -> bool:
        return self.host in ("0.0.0.0", "::")

    def _url(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}"

    @property
    def url(self) -> str:
        """The address for a browser on this machine."""
        return self._url("127.0.0.1" if self._everywhere else self.host)

    @cached_property
    def _shared(self) -> list[str]:
        if self.public_url:
            return [self.public_url]
        if self._everywhere:
            return list(map(self._url, network.addresses() or [socket.gethostname()]))
        return [] if self.local else [self.url]

    @property
    def shared(self) -> str | None:
        """The address for other devices, if they can reach it."""
        return next(iter(self._shared), None)

    @property
    def others(self) -> list[str]:
        """Addresses to try where `shared` fails, as this machine is on several networks."""
        return self._shared[1:]

    @cached_property
    def _names(self) -> set[str | None]:
        machine = socket.gethostname().lower()
        public = urlsplit(self.public_url or "").hostname
        return {self.host.lower(), machine, f"{machine}.local", public} - {None}

    def answers_to(self, host_header: str) -> bool:
        """Whether a Host header is ours. Another site's name that resolves here is not."""
        try:
            name = urlsplit(f"//{host_header}").hostname or ""
        except ValueError:
            return False
        if "@" in host_header or "/" in host_header:
            return False
        if is_loopback(name):
            return True
        return not self.local and (name in self._names or _address(name) is not None)
