"""A phone without a browser. It calls only a server that the test has started on loopback."""

import json
import re
import threading
import time
from concurrent.futures import Future
from html import unescape
from http.client import HTTPConnection
from urllib.parse import urlsplit

from PySide6.QtWidgets import QApplication

from refcompanion.ui.screens.switchboard import Switchboard
from tests.ui.driving import start


def switched_on(window, scenario="trafalgar", seed=1, path=None):
    start(window, scenario, seed, path)
    board = Switchboard.of(window)
    board.turn_on("127.0.0.1", 0)
    return board


def spin(until, seconds=20):
    """Runs the window. Unlike Qt's own waits, it lets Python's other threads run too."""
    deadline = time.monotonic() + seconds
    while not until():
        assert time.monotonic() < deadline, "it never happened"
        QApplication.processEvents()
        time.sleep(0.002)


def settle(board):
    spin(lambda: not board.publishing)


def in_background(work):
    future = Future()

    def run():
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


class Reply:
    def __init__(self, response):
        self.status, self.headers = response.status, response.headers
        self.text = response.read().decode()

    @property
    def data(self):
        return json.loads(self.text)


class Phone:
    def __init__(self, url):
        self.url = urlsplit(url)
        assert self.url.hostname == "127.0.0.1"

    def call(self, method, path, body=None, headers=()):
        connection = HTTPConnection(self.url.hostname, self.url.port, timeout=20)
        try:
            connection.request(method, path, body, dict(headers))
            return Reply(connection.getresponse())
        finally:
            connection.close()

    def get(self, tail=""):
        return self.call("GET", self.url.path + tail)

    def page(self):
        return self.get("/news").data

    def wish(self, title, **values):
        """What the page would send for the form whose button says `title`."""
        page = self.page()
        forms = re.findall(r'<template id="offer-(\w+)">(.*?)</template>', page["body"], re.S)
        key = next(key for key, form in forms if f'"main">{title}<' in unescape(form))
        return {"ticket": page["ticket"], "offer": key, "values": values}

    def begin(self, wish, headers=()):
        body = wish if isinstance(wish, bytes) else json.dumps(wish)
        headers = {"Content-Type": "application/json", **dict(headers)}
        return in_background(lambda: self.call("POST", f"{self.url.path}/do", body, headers))

    def send(self, wish, headers=()):
        future = self.begin(wish, headers)
        spin(future.done)
        return future.result()

    def do(self, title, **values):
        return self.send(self.wish(title, **values))
