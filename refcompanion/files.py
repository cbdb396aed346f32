"""Reading and writing users' files whole, or not at all."""

import codecs
import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from refcompanion.errors import BadInput, cause

MAX_BYTES = 20_000_000


def read_bytes(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise BadInput(f"{path} is not a file.")
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {cause(error)}.") from None
    if len(data) > MAX_BYTES:
        raise BadInput(f"{path.name} is too large: the limit is {MAX_BYTES // 1_000_000} MB.")
    return data


def decode(data: bytes, name: str) -> str:
    """Text as editors and spreadsheets really save it, with every line ending in a newline."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data[:200]:
        odd, even = data[1:200:2].count(0), data[:200:2].count(0)
        # UTF-16 has its zeros on one side, and a picture or a program has them anywhere.
        encodings = ["utf-16-le" if odd > even else "utf-16-be"] * (
            4 * min(odd, even) <= max(odd, even)
        )
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        with suppress(UnicodeError):
            text = data.decode(encoding)
            if "\0" not in text:
                return one_line_end(text).rstrip("\x1a")
    raise BadInput(f"{name} is not a text file.")


def one_line_end(text: str) -> str:
    return re.sub("\r\r?\n|[\r\f\u2028\u2029]", "\n", text).lstrip("\ufeff")


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path.name)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a draft's path. The draft takes the place of `path` only if all goes well."""
    draft = path.parent / f".{secrets.token_hex(6)}.draft"
    try:
        draft.touch(exist_ok=False)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {cause(error)}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="")


def make_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"Cannot make the folder {folder}: {cause(error)}.") from None
    return folder
