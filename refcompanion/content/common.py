"""What every kind of content has in common."""

import re
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import Literal

from attrs import Factory, field, frozen

from refcompanion.errors import BadInput
from refcompanion.text import MAX_NAME, MAX_TEXT, clean, fresh_id, quoted

# Where a value comes from. It is shown wherever the value is.
Source = Literal["printed", "corrected", "house", "yours"]


def as_name(text: str) -> str:
    name = clean(text, "The name", MAX_NAME)
    if not name:
        raise BadInput("A name cannot be empty.")
    return name


def as_id(text: str) -> str:
    """Ids become file names, and are joined with colons."""
    if not re.fullmatch(r"\w[\w-]{0,99}", text):
        raise BadInput(f"The id {quoted(text)} may hold only letters, digits and hyphens.")
    return text


@frozen(kw_only=True)
class Named:
    """Known by its id, which is made from the name unless one is given."""

    name: str = field(converter=as_name)
    id: str = field(
        default=Factory(lambda self: fresh_id(self.name, ()), takes_self=True), converter=as_id
    )


@frozen(kw_only=True)
class Item(Named):
    """Something that the library holds and a game carries a copy of."""

    source: Source = "yours"
    note: str = ""


def check_ids(things: Iterable[Named], what: str) -> None:
    for shared, times in Counter(thing.id for thing in things).items():
        if times > 1:
            raise BadInput(f"two {what} are both {quoted(shared)}. Give each its own name or id.")


def check_length(text: str, what: str) -> None:
    if len(text) > MAX_TEXT:
        raise BadInput(f"{what} is too long: the limit is {MAX_TEXT:,} characters.")


def check_range(value: int | Fraction, what: str, least: int, most: int) -> None:
    if not least <= value <= most:
        raise BadInput(f"{what} must be from {least:,} to {most:,}, not {value}.")
