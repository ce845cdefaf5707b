"""This machine's addresses on its networks, read from the system. Nothing is sent."""

import re
import subprocess
import sys
from collections.abc import Iterator
from ipaddress import IPv4Address
from pathlib import Path
from typing import NamedTuple

import ifaddr

_PROC_ROUTES, _SYS_ADAPTERS = Path("/proc/net/route"), Path("/sys/class/net")
_QUAD = r"\d+\.\d+\.\d+\.\d+"


class Route(NamedTuple):
    #: An adapter's name, or on Windows its address.
    by: str
    default: bool
    metric: int = 0


def addresses() -> list[str]:
    """The IPv4 addresses that another device might reach, the likeliest first."""
    routes = _routes()
    # An adapter that is down has no route. Where none could be read, any may be up.
    up = {route.by for route in routes}
    defaults = [route.by for route in sorted(routes, key=lambda r: r.metric) if route.default]
    ranks = {}
    for adapter in ifaddr.get_adapters():
        for ip in (each.ip for each in adapter.ips if isinstance(each.ip, str)):
            names = {ip, adapter.name.partition(":")[0]}  # eth0:1 is a second address of eth0
            address = IPv4Address(ip)
            if address.is_loopback or address.is_link_local or (routes and not names & up):
                continue
            place = next((at for at, by in enumerate(defaults) if by in names), len(defaults))
            # Homes use 192.168 and offices 10; 172 is most often a container's bridge.
            ranks[ip] = place, not ip.startswith("192.168."), not ip.startswith("10.")
    return sorted(ranks, key=ranks.__getitem__)


def _routes() -> list[Route]:
    read = {"linux": _linux_routes, "win32": _windows_routes}.get(sys.platform, _bsd_routes)
    try:
        return list(read())
    except (OSError, ValueError, subprocess.SubprocessError):
        return []


def _linux_routes() -> Iterator[Route]:
    # Loopback's route is in another table. Naming it tells "all are down" from "none was read".
    yield Route("lo", default=False)
    for row in _PROC_ROUTES.read_text(errors="replace").splitlines()[1:]:
        name, _, _, _, _, _, metric, mask, *_ = row.split()
        # Linux keeps the routes of an adapter that is switched on but joined to nothing.
        state = _SYS_ADAPTERS / name / "operstate"
        if not state.exists() or state.read_text().strip() in ("up", "unknown"):
            yield Route(name, int(mask, 16) == 0, int(metric))


def _windows_routes() -> Iterator[Route]:
    # The headings and the gateway's "On-link" are translated, so go by the numbers alone.
    row = rf"^ *{_QUAD} +({_QUAD}) +\S.*? +({_QUAD}) +(\d+) *$"
    for mask, address, metric in re.findall(row, _output("route", "print", "-4"), re.MULTILINE):
        yield Route(address, mask == "0.0.0.0", int(metric))


def _bsd_routes() -> Iterator[Route]:
    table = _output("netstat", "-rn", "-f", "inet").partition("Destination")[2]
    headings, *rows = (row.split() for row in f"Destination{table}".splitlines())
    adapter = headings.index("Netif")
    for row in rows:
        if len(row) > adapter:
            # macOS gives each adapter a default of its own, flagged I, beside the real one.
            yield Route(row[adapter], row[0] == "default", metric="I" in row[2])


def _output(*command: str) -> str:
    return subprocess.check_output(
        command,
        stdin=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        encoding="ascii",
        errors="replace",
        timeout=3,
    )
