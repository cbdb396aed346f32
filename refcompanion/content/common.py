"""What every kind of content has in common."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, Literal

from attrs import Factory, field

from refcompanion.classes import frozen
from refcompanion.errors import BadInput
from refcompanion.text import MAX_NAME, MAX_TEXT, clean, fresh_id, quoted

# Where a value comes from. It is shown wherever the value is.
Source = Literal["printed", "corrected", "house", "yours"]

# A number, or a word that stands for one, such as a stat's name or dice.
Amount = int | str

# The newest format of content files and settings. A file that names none is format 1.
FORMAT = 2


class TooNew(BadInput):
    """A file from a newer release, which must be left as it is."""


def new_in(number: int, *values: str) -> dict[str, Any]:
    """Metadata for a field that earlier formats lack, or for just these `values` of an old field.

    A new member of a tagged union has `NEW_IN = number` beside its `TAG`.
    """
    return {"new_in": (number, values)}


def since_2(default: Any) -> Any:
    """A field that format 1 lacks."""
    return field(default=default, hash=False, metadata=new_in(2))


def without_format(data: Mapping[str, Any], where: str) -> dict[str, Any]:
    """A file's other keys, if its format is one that this release reads."""
    number = data.get("format", 1)
    if type(number) is not int or number < 1:
        raise BadInput(f"{where}, format: expected a whole number from 1 to {FORMAT}.")
    if number > FORMAT:
        raise TooNew(
            f"{where} is from a newer release of refcompanion (format {number}; "
            f"this one reads up to {FORMAT}). Update refcompanion to use it."
        )
    return {key: value for key, value in data.items() if key != "format"}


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

    @property
    def labelled_name(self) -> str:
        """For a menu, where ours must not pass for a publisher's."""
        return f"{self.name} (house)" if self.source == "house" else self.name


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
