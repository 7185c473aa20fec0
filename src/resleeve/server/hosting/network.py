"""The server's socket, and its address in the local network."""

import errno
import ipaddress
import socket
from contextlib import suppress
from urllib.parse import urlsplit

import ifaddr

from resleeve.core.errors import InputError, Refused
from resleeve.core.messages import msg

EVERYWHERE = ("0.0.0.0", "::", "")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "wg", "tailscale", "zt")


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=host == "::"
        )
    except (OSError, TypeError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Refused(msg("hosting.port_taken", port=str(port))) from None
        raise InputError(msg("hosting.cannot_listen", host=host, port=str(port), cause=str(error))) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def check_public_url(url: str) -> None:
    with suppress(ValueError):
        parts = urlsplit(url)
        bare = not (parts.path.strip("/") or parts.query or parts.fragment or parts.username)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and bare:
            return
    raise InputError(msg("hosting.bad_url"), source="--url")


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses. The first is the one that a phone is likeliest to reach."""
    found = [
        (one.nice_name, ip.ip) for one in ifaddr.get_adapters() for ip in one.ips if isinstance(ip.ip, str)
    ]
    return best_first(found)


def best_first(interfaces: list[tuple[str, str]]) -> list[str]:
    """Sorts `(interface name, address)` pairs: real adapters and home networks first."""

    def rank(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, address = interface[0].lower(), interface[1]
        virtual = name.startswith(_VIRTUAL) or "virtual" in name or "vmware" in name
        return virtual, not address.startswith("192.168."), not ipaddress.ip_address(address).is_private

    addresses = (ipaddress.ip_address(address) for _, address in sorted(interfaces, key=rank))
    return [str(one) for one in addresses if not (one.is_loopback or one.is_link_local)]
