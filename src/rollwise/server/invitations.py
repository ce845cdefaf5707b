"""The links, with QR codes, by which other devices reach this server."""

import segno
from starlette.requests import Request

from rollwise.api.caller import Invitation, QrLink
from rollwise.server.address import Addresses, is_loopback

#: A machine that runs containers may have dozens of addresses, and each code takes time to make.
_MOST_OTHERS = 4


def invitation(request: Request, addresses: Addresses, path: str) -> Invitation:
    # The address that a visitor came by works for their friends too, unless it is loopback.
    base = addresses.public_url or f"{request.url.scheme}://{request.url.netloc}"
    others = []
    if addresses.shared and is_loopback(request.url.hostname or ""):
        base = addresses.shared
        # Which networks this machine is on is for its own user to know.
        if request.client and is_loopback(request.client.host):
            others = [_with_qr(other + path) for other in addresses.others[:_MOST_OTHERS]]
    return {**_with_qr(base + path), "local": addresses.shared is None, "others": others}


def _with_qr(url: str) -> QrLink:
    rows = ["".join(map(str, row)) for row in segno.make_qr(url, error="m").matrix]
    return {"url": url, "qr": rows}
