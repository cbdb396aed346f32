"""A table, a combat table, a deck and a ship list as rows of cells, and the ways to save them."""

import csv
import io

import openpyxl

from refcompanion.content.decks import Deck
from refcompanion.content.tables import Table

EVENTS = [
    ["2d6", "Event", "Effect"],
    ["2-3", "Squall", "Lose a topmast; move at half speed."],
    ["4-6", "Fog", 'Range is 4", no more.'],
    ["7", "Calm", "Nothing happens."],
    ["8-11", "Café gossip", "-1 to crew tests, for a turn."],
    ["12", "Total loss", "She founders."],
]
COMBAT = [
    ["Die", "1:3", "1:2", "1:1", "2:1"],
    ["1-2", "AE", "AE", "AR", "EX"],
    ["3-5", "AE", "AR", "EX", "DR"],
    ["6", "AR", "EX", "DR", "DE"],
]
DECK = [
    ["Name", "Copies", "Text"],
    ["Double shot", "3", "+3 to gunnery, once."],
    ["Total War", "1", "Everyone fires; nobody strikes."],
    ["Élan", "2", "Board at +1."],
]
SHIPS = [
    ["Ship", "Type", "Points"],
    ["Victory", "100 guns", "22.5"],
    ["Héros", "74 guns", "15"],
    ["Pickle", "Schooner", "1.25"],
]


def essence(item):
    """What an item says, without its name."""
    if isinstance(item, Table):
        rows = [
            (str(row.roll), *filter(None, (row.title, row.text)), *row.cells) for row in item.rows
        ]
        return item.dice, item.columns, rows
    if isinstance(item, Deck):
        return [(card.name, card.copies, card.text) for card in item.cards]
    return [(ship.name, ship.kind, float(ship.points)) for ship in item.ships]


ANSWERS = {
    "events": (EVENTS, ("2d6", (), [tuple(row) for row in EVENTS[1:]])),
    "combat": (COMBAT, ("d6", tuple(COMBAT[0][1:]), [tuple(row) for row in COMBAT[1:]])),
    "deck": (DECK, [(name, int(copies), text) for name, copies, text in DECK[1:]]),
    "ships": (SHIPS, [(name, kind, float(points)) for name, kind, points in SHIPS[1:]]),
}


def delimited(rows, mark=",", end="\n", **options):
    out = io.StringIO()
    csv.writer(out, delimiter=mark, lineterminator=end, **options).writerows(rows)
    return out.getvalue()


def workbook(*pages):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in pages:
        page = book.create_sheet()
        for row in rows:
            page.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
