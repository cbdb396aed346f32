"""Where the server listens. No name is ever looked up."""

import errno
import ipaddress
import re
import socket

from refcompanion.errors import BadInput, cause
from refcompanion.text import quoted

LOOPBACK = "127.0.0.1"
MAX_PORT = 65_535


def read_address(text: str) -> tuple[str, int]:
    host, colon, port = text.strip().rpartition(":")
    if not colon:
        raise BadInput(f"Give the phones HOST:PORT, such as 192.168.1.20:8105, not {quoted(text)}.")
    if not re.fullmatch("[0-9]{1,5}", port) or int(port) > MAX_PORT:
        raise BadInput(f"The port must be a number from 0 to {MAX_PORT}, not {quoted(port)}.")
    try:
        number = ipaddress.ip_address(LOOPBACK if host == "localhost" else host.strip("[]"))
    except ValueError:
        raise BadInput(
            f"The host must be an address in numbers, or localhost, not {quoted(host)}."
        ) from None
    return str(number), int(port)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        reasons: dict[int | None, str] = {
            errno.EADDRINUSE: f"Port {port} is in use. Close what uses it, or choose another port.",
            errno.EADDRNOTAVAIL: f"This computer does not have the address {host}.",
            errno.EACCES: f"Port {port} is not allowed here. Choose one above 1023.",
        }
        otherwise = f"Phones cannot be served at {host}, port {port}: {cause(error)}."
        raise BadInput(reasons.get(error.errno, otherwise)) from None
