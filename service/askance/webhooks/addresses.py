"""Which addresses a webhook may reach."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from pydantic import HttpUrl

from askance.errors import InvalidInput

GLOBAL_UNICAST = ip_network("2000::/3")
NAT64 = ip_network("64:ff9b::/96")
PROTOCOL_ASSIGNMENTS = ip_network("192.0.0.0/24")
"""Older Pythons count most of this block as global."""


def is_public(address: IPv4Address | IPv6Address) -> bool:
    """Whether an address is on the internet. One that wraps an IPv4 address is judged by that."""
    if isinstance(address, IPv4Address):
        return address.is_global and not (address.is_multicast or address in PROTOCOL_ASSIGNMENTS)
    translated = IPv4Address(address.packed[-4:]) if address in NAT64 else None
    if wrapped := address.ipv4_mapped or address.sixtofour or translated:
        return is_public(wrapped)
    return address.is_global and address in GLOBAL_UNICAST


def reachable(url: str, allow_private: bool) -> list[str]:
    """Look up a URL's host. Connect to these addresses and not to the name, which may change."""
    host = (HttpUrl(url).host or "").strip("[]")
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise InvalidInput(f'The host "{host}" was not found. Check its spelling.') from error
    addresses = list(dict.fromkeys(str(entry[4][0]) for entry in found))
    if not (allow_private or all(is_public(ip_address(each)) for each in addresses)):
        raise InvalidInput(
            f'"{host}" is a private address. To let webhooks reach your own network, start the '
            "service and its workers with ASKANCE_ALLOW_PRIVATE_WEBHOOKS=true."
        )
    return addresses
