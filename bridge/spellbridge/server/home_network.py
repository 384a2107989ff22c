"""Finding this computer's addresses on the home network."""

import ipaddress
import re
import socket

# Home routers mostly use the first of these, so its addresses are offered first.
_HOME_RANGES = [ipaddress.ip_network(text) for text in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# No phone is on the networks of containers and virtual machines, and a VPN is not the home network.
_OTHER_NETWORKS = re.compile(
    r"^(docker|br-|veth[0-9a-f]{4}|virbr|vmnet|vboxnet|bridge\d{3}|u?tun\d|tap\d|wg\d|ppp\d|zt)"
    r"|wsl|default switch|virtualbox|vmware|vpn|wireguard|nordlynx|tailscale|zerotier",
    re.IGNORECASE,
)


def addresses() -> list[str]:
    """The private IPv4 addresses of the adapters that are connected, the likeliest first. It may take a moment."""
    import psutil  # type: ignore[import-untyped]

    connected = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        ipaddress.ip_address(address.address)
        for name, held in psutil.net_if_addrs().items()
        for address in held
        if name in connected and address.family == socket.AF_INET and not _OTHER_NETWORKS.search(name)
    ]
    private = [one for one in dict.fromkeys(found) if one.is_private and not (one.is_loopback or one.is_link_local)]
    private.sort(key=lambda address: [address not in network for network in _HOME_RANGES])
    return list(map(str, private))
