"""The addresses at which a phone on the same network reaches this machine. Finding them sends nothing."""

import ipaddress
from collections.abc import Iterable

import ifaddr

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "hyper-v", "tun", "tap", "wg", "bridge")
_HOME_NETWORK = ipaddress.ip_network("192.168.0.0/16")


def lan_addresses() -> list[str]:
    adapters = ifaddr.get_adapters()
    return likeliest_first((adapter.nice_name, str(ip.ip)) for adapter in adapters for ip in adapter.ips if ip.is_IPv4)


def likeliest_first(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """Order (adapter name, address) pairs: home networks first, containers and tunnels last."""
    ranked = []
    for name, text in interfaces:
        address = ipaddress.ip_address(text)
        if not (address.is_loopback or address.is_link_local):
            virtual = any(word in name.lower() for word in _VIRTUAL)
            ranked.append(((virtual, not address.is_private, address not in _HOME_NETWORK), text))
    return [text for _, text in sorted(ranked)]
