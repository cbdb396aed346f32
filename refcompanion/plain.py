"""The one converter between frozen classes and the plain data of TOML and JSON."""

import difflib
import math
from fractions import Fraction
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin

import attrs
import cattrs
import cattrs.cols
from cattrs.errors import (
    AttributeValidationNote,
    BaseValidationError,
    ForbiddenExtraKeysError,
    IterableValidationNote,
)

from refcompanion.errors import BadInput
from refcompanion.text import listed, quoted, read_number

T = TypeVar("T")

# An argument of an action or a step. Fractions travel as text.
Value = str | int | bool | tuple[str, ...] | tuple[int, ...]

CONVERTER = cattrs.Converter(forbid_extra_keys=True, unstruct_collection_overrides={tuple: list})


def to_plain(thing: object, kind: Any = None) -> Any:
    return CONVERTER.unstructure(thing, kind)


def from_plain(data: object, kind: type[T], where: str) -> T:
    """Checks and converts `data`. An error begins with `where` and names the place."""
    try:
        return CONVERTER.structure(data, kind)
    except RecursionError:
        raise BadInput(f"{where}: nested too deeply.") from None
    except (BaseValidationError, BadInput, ValueError, TypeError) as error:
        place, fault = _first_fault(error)
        raise BadInput(f"{', '.join([where, *place])}: {fault}") from None


def _first_fault(error: BaseException) -> tuple[list[str], str]:
    place: list[str] = []
    while isinstance(error, BaseValidationError):
        # A misspelt key is also a missing one, and the spelling is the useful news.
        unknown = [e for e in error.exceptions if isinstance(e, ForbiddenExtraKeysError)]
        error = (unknown or error.exceptions)[0]
        for note in getattr(error, "__notes__", ()):
            if isinstance(note, AttributeValidationNote):
                place.append(note.name)
            elif isinstance(note, IterableValidationNote):
                index = note.index
                name = f"no. {index + 1}" if isinstance(index, int) else str(index)
                place.append(f"{place.pop()} {name}" if place else name)
    if isinstance(error, ForbiddenExtraKeysError):
        key, known = min(error.extra_fields), list(attrs.fields_dict(error.cl))
        near = difflib.get_close_matches(key.lower(), known, n=1)
        mend = f'Did you mean "{near[0]}"?' if near else f"The keys are {listed(known)}."
        return place, f"{quoted(key)} is not a key here. {mend}"
    if isinstance(error, KeyError) and place:
        return place[:-1], f'"{place[-1]}" is missing.'
    return place, str(error)


def _expect(data: Any, kind: type, description: str) -> Any:
    # The default hooks would read "false" as True, 3.9 as 3 and "abc" as a list of letters.
    if type(data) is not kind:
        raise BadInput(f"expected {description}, not {quoted(str(data))}.")
    return data


def _fraction(data: object, _: type) -> Fraction:
    if isinstance(data, float) and math.isfinite(data):
        return read_number(f"{data:.9f}", "This")
    return read_number(str(data), "This")


def _literal(data: object, kind: Any) -> object:
    if data not in get_args(kind):
        choices = listed((f'"{choice}"' for choice in get_args(kind)), "or")
        raise BadInput(f"expected {choices}, not {quoted(str(data))}.")
    return data


def _value(data: Any, _: Any) -> Value:
    if isinstance(data, str | int):
        return data
    if isinstance(data, list | tuple) and all(isinstance(item, str | int) for item in data):
        return tuple(data)
    raise BadInput(f"expected text, a whole number or a list, not {quoted(str(data))}.")


def _is_tagged_union(kind: Any) -> bool:
    members = [member for member in get_args(kind) if member is not NoneType]
    return (
        isinstance(kind, UnionType)
        and len(members) > 1
        and all(hasattr(member, "TAG") for member in members)
    )


def _from_tagged(data: Any, kind: Any) -> object:
    if data is None and NoneType in get_args(kind):
        return None
    members = {member.TAG: member for member in get_args(kind) if member is not NoneType}
    rest = dict(_expect(data, dict, "a group of keys"))
    tag = rest.pop("type", None)
    if not isinstance(tag, str) or tag not in members:
        raise BadInput(f'"type" must be {listed(members, "or")}.')
    return CONVERTER.structure(rest, members[tag])


def _to_tagged(thing: Any) -> object:
    return None if thing is None else {"type": thing.TAG, **CONVERTER.unstructure(thing)}


def _origin(kind: Any) -> object:
    return get_origin(kind)


def _checked(inner: Any, container: type, description: str) -> Any:
    return lambda data, kind: inner(_expect(data, container, description), kind)


CONVERTER.register_structure_hook_factory(
    attrs.has,
    lambda kind: _checked(CONVERTER.gen_structure_attrs_fromdict(kind), dict, "a group of keys"),
)
CONVERTER.register_structure_hook_factory(
    lambda kind: _origin(kind) is tuple and get_args(kind)[-1:] == (...,),
    lambda kind: _checked(
        cattrs.cols.homogenous_tuple_structure_factory(kind, CONVERTER), list, "a list in [ ]"
    ),
)
CONVERTER.register_structure_hook(int, lambda data, _: _expect(data, int, "a whole number"))
CONVERTER.register_structure_hook(bool, lambda data, _: _expect(data, bool, "true or false"))
CONVERTER.register_structure_hook(str, lambda data, _: _expect(data, str, "text in quotes"))
CONVERTER.register_structure_hook(Fraction, _fraction)
CONVERTER.register_unstructure_hook(Fraction, lambda n: int(n) if n.denominator == 1 else str(n))
CONVERTER.register_structure_hook_func(lambda kind: _origin(kind) is Literal, _literal)
CONVERTER.register_structure_hook(Value, _value)
CONVERTER.register_unstructure_hook(Value, lambda v: list(v) if isinstance(v, tuple) else v)
CONVERTER.register_structure_hook_func(_is_tagged_union, _from_tagged)
CONVERTER.register_unstructure_hook_func(_is_tagged_union, _to_tagged)
