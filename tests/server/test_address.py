"""Which addresses a server gives out. Adapters and routes are made up, and nothing is sent."""

import json
import subprocess
from types import SimpleNamespace

import ifaddr
import pytest
from starlette.requests import Request

from rollwise.server import invitations, network, server
from rollwise.server.address import Addresses
from rollwise.terminal.commands.serve import serve
from rollwise.terminal.online.sharing import show_invitation

WIFI, DOWNED, VPN, WIRED = "10.0.0.7", "192.168.56.1", "172.20.0.2", "192.168.1.9"
ADAPTERS = {"lo": "127.0.0.1", "vm0": DOWNED, "tun0": VPN, "en1": WIRED, "en0": WIFI}

LINUX = """Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT
en1 00000000 0101A8C0 0003 0 0 600 00000000 0 0 0
en0 00000000 0100000A 0003 0 0 100 00000000 0 0 0
tun0 00000000 00000000 0001 0 0 0 00000080 0 0 0
vm0 0038A8C0 00000000 0001 0 0 0 00FFFFFF 0 0 0
"""
MACOS = """Routing tables

Internet:
Destination        Gateway            Flags               Netif Expire
default            192.168.1.1        UGScIg                en1
default            10.0.0.1           UGScg                 en0
10/24              link#6             UCS                   en0      !
172.20             172.20.0.2         UGSc                 tun0
"""
WINDOWS = """IPv4-Routentabelle
Aktive Routen:
     Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik
          0.0.0.0          0.0.0.0      192.168.1.1      192.168.1.9     50
          0.0.0.0          0.0.0.0         10.0.0.1         10.0.0.7     25
       172.20.0.0      255.255.0.0   Auf Verbindung       172.20.0.2    281
St?ndige Routen:
  Netzwerkadresse          Netzmaske  Gatewayadresse  Metrik
          0.0.0.0          0.0.0.0     192.168.56.1       1
"""


@pytest.fixture
def machine(monkeypatch, tmp_path):
    def on(system, table, down=("vm0",)):
        def output(*_):
            if table is None:
                raise subprocess.TimeoutExpired("netstat", 3)
            return table

        for name in ADAPTERS:
            (tmp_path / name).mkdir()
            (tmp_path / name / "operstate").write_text("down\n" if name in down else "up\n")
        if table:
            (tmp_path / "route").write_text(table)
        adapters = [
            ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name), ifaddr.IP(("::1", 0, 0), 8, name)])
            for name, ip in ADAPTERS.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        monkeypatch.setattr(network, "sys", SimpleNamespace(platform=system))
        monkeypatch.setattr(network, "_output", output)
        monkeypatch.setattr(network, "_PROC_ROUTES", tmp_path / "route")
        monkeypatch.setattr(network, "_SYS_ADAPTERS", tmp_path)

    return on


@pytest.mark.parametrize(
    ("system", "table"),
    [("linux", LINUX), ("darwin", MACOS), ("win32", WINDOWS)],
    ids=["linux", "macos", "windows"],
)
def test_the_default_route_comes_first_and_a_downed_adapter_never(machine, system, table):
    machine(system, table)
    assert network.addresses() == [WIFI, WIRED, VPN]


@pytest.mark.parametrize("table", [None, "nothing\nlike a table"])
@pytest.mark.parametrize("system", ["linux", "darwin", "win32"])
def test_with_no_routes_to_read_every_address_is_offered(machine, system, table):
    machine(system, table)
    assert network.addresses() == [DOWNED, WIRED, WIFI, VPN]


def test_a_machine_on_no_network_gives_its_name(machine, monkeypatch):
    machine("linux", LINUX, down=ADAPTERS)
    monkeypatch.setattr("socket.gethostname", lambda: "attic")
    assert (Addresses("0.0.0.0").shared, Addresses("0.0.0.0").others) == ("http://attic:8000", [])


def invitation(addresses, host="127.0.0.1", client="127.0.0.1"):
    scope = {"type": "http", "path": "/", "client": (client, 1)}
    request = Request(scope | {"headers": [(b"host", f"{host}:8000".encode())]})
    return invitations.invitation(request, addresses, "/t/k7m2p9q4x3bc")


def test_an_invitation_offers_the_other_addresses_to_this_machine_alone(machine):
    machine("linux", LINUX)
    own = invitation(Addresses("0.0.0.0"))
    links = [own, *own["others"]]
    wanted = [f"http://{ip}:8000/t/k7m2p9q4x3bc" for ip in (WIFI, WIRED, VPN)]
    assert [link["url"] for link in links] == wanted
    assert len({tuple(link["qr"]) for link in links}) == 3
    assert invitation(Addresses("0.0.0.0"), host=WIRED, client="192.168.1.30")["others"] == []
    assert invitation(Addresses("0.0.0.0"), client="192.168.1.30")["others"] == []
    for addresses in (
        Addresses(),
        Addresses(WIRED),
        Addresses("0.0.0.0", public_url="https://dice.invalid"),
    ):
        assert invitation(addresses)["others"] == []


def test_the_terminal_offers_the_other_addresses(machine, monkeypatch, capsys):
    machine("linux", LINUX)
    monkeypatch.setattr(server, "serve", lambda on_ready, **_: on_ready(Addresses("0.0.0.0")))
    serve(no_browser=True)
    shown = " ".join(capsys.readouterr().out.split())
    assert f"On other devices: http://{WIFI}:8000" in shown
    assert f"try: http://{WIRED}:8000 http://{VPN}:8000 Ctrl-C" in shown
    answer = json.dumps(invitation(Addresses("0.0.0.0"))).encode()
    show_invitation(SimpleNamespace(get=lambda _: answer))
    assert f"try: http://{WIRED}:8000/t/k7m2p9q4x3bc" in " ".join(capsys.readouterr().out.split())
