"""This computer's addresses, as the system lists them. Nothing is contacted."""

from attrs import frozen
from PySide6.QtNetwork import QAbstractSocket, QHostAddress, QNetworkInterface

Flag, Kind = QNetworkInterface.InterfaceFlag, QNetworkInterface.InterfaceType
_LIKELIEST = {Kind.Wifi: 0, Kind.Ethernet: 1}
# Linux calls these Ethernet, but they lead to containers and virtual machines.
_INWARD = ("docker", "veth", "virbr", "vbox", "vmnet", "br-")


@frozen
class Address:
    host: str
    network: str


def addresses() -> list[Address]:
    """Those that a phone could reach, the likeliest first."""
    interfaces = sorted(
        QNetworkInterface.allInterfaces(),
        key=lambda each: (each.name().startswith(_INWARD), _LIKELIEST.get(each.type(), 2)),
    )
    return [
        Address(entry.ip().toString(), interface.humanReadableName())
        for interface in interfaces
        if interface.flags() & Flag.IsRunning and not interface.flags() & Flag.IsLoopBack
        for entry in interface.addressEntries()
        if entry.ip().protocol() == QAbstractSocket.NetworkLayerProtocol.IPv4Protocol
    ]


def has(host: str) -> bool:
    address = QHostAddress(host)
    return address.isLoopback() or address in QNetworkInterface.allAddresses()
