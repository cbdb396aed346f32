"""This computer's addresses, as the system lists them. Nothing is contacted."""

from PySide6.QtNetwork import QAbstractSocket, QHostAddress, QNetworkInterface

from refcompanion.classes import frozen

Flag, Kind = QNetworkInterface.InterfaceFlag, QNetworkInterface.InterfaceType
_LIKELIEST = {Kind.Wifi: 0, Kind.Ethernet: 1}
# These pass for Ethernet, but lead to containers and virtual machines.
_INWARD = (
    "docker",
    "veth",
    "virbr",
    "vbox",
    "virtualbox",
    "vmnet",
    "vmenet",
    "vmware",
    "br-",
    "bridge",
)
# VirtualBox's, VMware's and Hyper-V's cards, which Windows may call just "Ethernet 2".
_INWARD_MAKERS = ("0A:00:27", "00:50:56:C0", "00:15:5D")


@frozen
class Address:
    host: str
    network: str


def _unlikeliness(interface: QNetworkInterface) -> tuple[bool, int]:
    # On Windows, `name` is always like "ethernet_32768".
    name, card = interface.humanReadableName().lower(), interface.hardwareAddress()
    inward = name.startswith(_INWARD) or card.startswith(_INWARD_MAKERS)
    return inward, _LIKELIEST.get(interface.type(), 2)


def addresses() -> list[Address]:
    """Those that a phone could reach, the likeliest first."""
    interfaces = sorted(QNetworkInterface.allInterfaces(), key=_unlikeliness)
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
