"""The shapes that a test can start from, each with rows to change."""

from refcompanion.classes import frozen
from refcompanion.ui.library.names import Names
from refcompanion.ui.widgets.grid_rows import GridRow, keyed


@frozen
class Shape:
    label: str
    dice: str
    rows: dict[str, str]  # each roll's result, or a letter or two for each column
    rows_are: str = "Roll"
    settings: tuple[str, ...] = ()  # the keys that it uses
    columns: tuple[str, ...] = ()
    column_by: str = ""
    hits: tuple[str, ...] = ()  # for each row, what it marks on the target, or "own" on the unit


_COMBAT = {
    "1": "AL AR AR - DR",
    "2-3": "AR AR - DR DR",
    "4-5": "AR - DR DR DL",
    "6": "- DR DR DL DL",
}
_LEGEND = {
    "AL": "Attacker beaten.",
    "AR": "Attacker falls back.",
    "-": "Neither gives way.",
    "DR": "Defender falls back.",
    "DL": "Defender beaten.",
}
SHAPES = {
    "total": Shape(
        "Total",
        "2d6",
        {"6 or less": "No effect.", "7-9": "A hit.", "10+": "A heavy hit."},
        hits=("", "1", "2"),
    ),
    "against": Shape(
        "Pass or fail",
        "2d6",
        {"-1 or less": "It wavers.", "0+": "It holds."},
        "Margin",
        ("against", "passes"),
    ),
    "pool": Shape(
        "Dice pool",
        "d6",
        {"0": "No effect.", "1+": "The target suffers."},
        "Hits",
        ("pool", "hit_on", "save_on"),
        hits=("", "1 each"),
    ),
    "opposed": Shape(
        "Opposed",
        "d6",
        {"-1 or less": "Beaten back.", "0": "Neither gives way.", "1+": "The target gives way."},
        "Margin",
        ("defence",),
        hits=("own 1", "", "1"),
    ),
    "odds": Shape(
        "By odds", "d6", _COMBAT, columns=("1:2", "1:1", "2:1", "3:1", "4:1"), column_by="ratio"
    ),
    "difference": Shape(
        "By difference",
        "d6",
        _COMBAT,
        columns=("-2 or less", "-1", "0", "1", "2+"),
        column_by="difference",
    ),
}
_USUAL = {"against": "7", "pool": "3", "hit_on": "4"}


def _marking(track: str, hit: str) -> tuple[GridRow, ...]:
    of = "" if hit.startswith("own") else "target"
    effect = {"effect": f"track: {track}", "count": hit.removeprefix("own "), "of": of}
    return keyed([effect] if hit else [])


def with_shape(line: GridRow, name: str, names: Names) -> GridRow:
    """What changes in a test's line. Rows that the user has written are left alone."""
    shape = SHAPES.get(name := name or "total", SHAPES["total"])
    changes = {key: line.get(key) or _USUAL.get(key, "") for key in shape.settings}
    changes["shape"] = name
    if line.get("rows", ()) != line.get("first rows", ()) or name == line.get("shape"):
        return changes
    headings = keyed({"name": column} for column in shape.columns)
    keys = [each["key"] for each in headings]
    rows = keyed(
        {"roll": roll, **(dict(zip(keys, text.split(), strict=True)) if keys else {"text": text})}
        for roll, text in shape.rows.items()
    )
    tracks = (key for key in names.of("track") if names.track(key).get("on") == "unit")
    if track := next((key for key in tracks if not names.values(key)), ""):
        marked = zip(rows, shape.hits or [""] * len(rows), strict=True)
        rows = tuple({**row, "effects": _marking(track, hit)} for row, hit in marked)
    return changes | {
        "dice": shape.dice,
        "rows": rows,
        "first rows": rows,
        "headings": headings,
        "column_by": f"{shape.column_by}: {next(iter(names.stats()))}" if keys else "",
        "legend": keyed({"name": key, "text": text} for key, text in _LEGEND.items() if keys),
    }
