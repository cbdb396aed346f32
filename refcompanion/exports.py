"""The log as text, Markdown, HTML, CSV or JSON. Users' text stays text in each."""

import csv
import html
import io
import json
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from refcompanion.engine.log import SeenLine
from refcompanion.engine.view import View

Lines = Sequence[SeenLine]


def spreadsheet_cell(text: str) -> str:
    """A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def markdown_text(text: str) -> str:
    escaped = re.sub(r"([\\`*_\[\]#|~!$])", r"\\\1", html.escape(text, quote=False))
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", escaped)


def _turns(lines: Lines) -> Iterator[tuple[int, list[str]]]:
    for turn, group in groupby(lines, key=lambda line: line.turn):
        yield turn, [f"{line} (secret)" if line.secret else str(line) for line in group]


def _text(view: View, lines: Lines) -> str:
    turns = ("\n  ".join([f"\nTurn {turn}", *texts]) for turn, texts in _turns(lines))
    return "\n".join([view.title, *turns]) + "\n"


def _markdown(view: View, lines: Lines) -> str:
    turns = (
        "\n- ".join([f"\n## Turn {turn}\n", *map(markdown_text, texts)])
        for turn, texts in _turns(lines)
    )
    return "\n".join([f"# {markdown_text(view.title)}", *turns]) + "\n"


def _html(view: View, lines: Lines) -> str:
    title = html.escape(view.title)
    body = "".join(
        f"<h2>Turn {turn}</h2>\n<ul>\n"
        + "".join(f"<li>{html.escape(text)}</li>\n" for text in texts)
        + "</ul>\n"
        for turn, texts in _turns(lines)
    )
    return (
        f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>{title}</title>\n'
        "<style>body{font:1.1rem/1.5 Georgia,serif;max-width:46rem;margin:2rem auto;padding:0 1rem}"
        f"</style>\n<h1>{title}</h1>\n{body}</html>\n"
    )


def _names(view: View, line: SeenLine) -> list[str]:
    return [view.players[player].name for player in line.players if player in view.players]


def _csv(view: View, lines: Lines) -> str:
    out = io.StringIO()
    # Quoting every cell keeps a semicolon from starting a new one where that is the separator.
    writer = csv.writer(out, quoting=csv.QUOTE_ALL, lineterminator="\n")
    writer.writerow(["turn", "kind", "players", "text", "total", "typed", "secret"])
    for line in lines:
        texts = map(spreadsheet_cell, (line.kind, ", ".join(_names(view, line)), line.text))
        flags = ("yes" if flag else "no" for flag in (line.typed, line.secret))
        writer.writerow([line.turn, *texts, line.total, *flags])
    return out.getvalue()


def _json(view: View, lines: Lines) -> str:
    records = [
        {
            "turn": line.turn,
            "kind": line.kind,
            "players": _names(view, line),
            "text": line.text,
            "dice": [face.value for face in line.dice],
            "total": line.total,
            "typed": line.typed,
            "secret": line.secret,
        }
        for line in lines
    ]
    return json.dumps(records, indent=1, ensure_ascii=False) + "\n"


FORMATS: dict[str, Callable[[View, Lines], str]] = {
    "text": _text,
    "md": _markdown,
    "html": _html,
    "csv": _csv,
    "json": _json,
}
