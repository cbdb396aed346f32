"""The one converter between frozen classes and the plain data of TOML and JSON.

It is cattrs, made strict: left alone, it reads "false" as True, 3.9 as 3 and "abc" as three items.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

import attrs
import cattrs
from cattrs.cols import homogenous_tuple_structure_factory, mapping_structure_factory
from cattrs.errors import ClassValidationError, ForbiddenExtraKeysError, IterableValidationError

from refcompanion.errors import BadInput
from refcompanion.text import listed, quoted, read_number

T = TypeVar("T")
Reader = Callable[[Any, Any], Any]

# An argument of an action or a step. Fractions travel as text.
Value = str | int | bool | tuple[str, ...] | tuple[int, ...]

CONVERTER = cattrs.Converter(forbid_extra_keys=True, unstruct_collection_overrides={tuple: list})
_SHAPES = {
    int: "a whole number",
    Fraction: "a number",
    bool: "true or false",
    str: "text in quotes",
    list: "a list in [ ]",
    tuple: "a list in [ ]",
    dict: "a group of keys",
}


def also_called(key: str) -> dict[str, Any]:
    """Metadata for a field that a file may give under another key. It is written under its own."""
    return {"also_called": key}


def to_plain(thing: object, kind: Any = None) -> Any:
    return CONVERTER.unstructure(thing, kind)


def from_plain(data: object, kind: type[T], where: str) -> T:
    """Checks and converts `data`. An error begins with `where` and names the place."""
    try:
        return CONVERTER.structure(data, kind)
    except Exception as error:
        raise BadInput(where + _first_fault(error, data, ", ")) from None


def _first_fault(error: Exception, data: Any, gap: str = " ") -> str:
    """The way down through `data` to one of the faults that cattrs collected, and what it is."""
    if isinstance(error, ClassValidationError):
        in_fields, others = error.group_exceptions()
        # A misspelt key is also a missing one, and the spelling is the useful news.
        if others:
            return _first_fault(others[0], data)
        written = {name: key for key, name in _other_keys(error.cl).items() if key in data}
        faults = {written.get(note.name, note.name): fault for fault, note in in_fields}
        if missing := faults.keys() - data.keys():
            return f': "{min(missing)}" is missing.'
        key = next(key for key in data if key in faults)
        return f", {key}{_first_fault(faults[key], data[key])}"
    if isinstance(error, IterableValidationError):
        fault, note = error.group_exceptions()[0][0]
        place = note.index if isinstance(data, dict) else f"no. {int(note.index) + 1}"
        return f"{gap}{place}{_first_fault(fault, data[note.index])}"
    if isinstance(error, ForbiddenExtraKeysError):
        from difflib import get_close_matches

        key, known = min(error.extra_fields), [f.name for f in attrs.fields(error.cl) if f.init]
        near = get_close_matches(key.lower(), [*known, *_other_keys(error.cl)], n=1)
        mend = f'Did you mean "{near[0]}"?' if near else f"The keys are {listed(known)}."
        return f": {quoted(key)} is not a key here. {mend}"
    if isinstance(error, BadInput | ValueError | TypeError | RecursionError):
        return f": {error}"
    raise error


class ConversionCache:
    """While this is in use, each frozen object is converted only once, in either direction.

    So a state that changed in one place converts in one place, and its plain data shares all the
    rest with the last. Whoever uses it must never change that data.
    """

    MOST = 50_000

    def __init__(self) -> None:
        # An object and its data, under the id of each. Holding them keeps the ids from reuse.
        self.pairs: dict[int, tuple[Any, Any]] = {}

    @contextmanager
    def in_use(self) -> Iterator[None]:
        if len(self.pairs) > self.MOST:
            self.pairs.clear()
        token = _pairs.set(self.pairs)
        try:
            yield
        finally:
            _pairs.reset(token)


_pairs: ContextVar[dict[int, tuple[Any, Any]] | None] = ContextVar("pairs", default=None)

# cattrs compiles these, at a millisecond each. Its slower, general ones serve until that pays.
_class_reader = cache(CONVERTER.gen_structure_attrs_fromdict)
_class_writer = cache(CONVERTER.gen_unstructure_attrs_fromdict)
_WORTH_COMPILING = 100  # objects of one class
_times_read, _times_written = Counter[type](), Counter[type]()


@cache
def _own_keys(kind: type) -> frozenset[str]:
    return frozenset(f.name for f in attrs.fields(kind) if f.init)


def _built(data: dict[str, Any], kind: type) -> Any:
    """Only the compiled reader notices a wrong key, and says where a fault lies."""
    _times_read[kind] += 1
    if _times_read[kind] < _WORTH_COMPILING and data.keys() <= _own_keys(kind):
        with suppress(Exception):
            return CONVERTER.structure_attrs_fromdict(data, kind)
    return _class_reader(kind)(data, kind)


@cache
def _other_keys(kind: type) -> dict[str, str]:
    return {key: f.name for f in attrs.fields(kind) if (key := f.metadata.get("also_called"))}


def _read_class(data: Any, kind: type) -> Any:
    pairs = _pairs.get()
    if pairs and (pair := pairs.get(id(data))) and type(pair[0]) is kind:
        return pair[0]
    keys = _expect(data, dict)
    for other, own in _other_keys(kind).items():
        if other in data and own in data:
            raise BadInput(f'"{own}" and "{other}" mean the same. Use only one of them.')
        if other in data:
            keys = {own if key == other else key: value for key, value in keys.items()}
    thing = _built(keys, kind)
    if pairs is not None:
        pairs[id(thing)] = pairs[id(data)] = thing, data
    return thing


def _write_class(thing: Any) -> Any:
    pairs = _pairs.get()
    if pairs and (pair := pairs.get(id(thing))):
        return pair[1]
    _times_written[kind := thing.__class__] += 1
    often = _times_written[kind] >= _WORTH_COMPILING
    data = (_class_writer(kind) if often else CONVERTER.unstructure_attrs_asdict)(thing)
    if pairs is not None:
        pairs[id(thing)] = pairs[id(data)] = thing, data
    return data


def _expect(data: Any, kind: type) -> Any:
    if type(data) is not kind:
        raise _unexpected(data, kind)
    return data


def _unexpected(data: object, *kinds: Any) -> BadInput:
    wanted = []
    for kind in kinds:
        if get_origin(kind) is Literal:
            wanted += [f'"{choice}"' for choice in get_args(kind)]
        else:
            wanted.append(_SHAPES.get(get_origin(kind) or kind, _SHAPES[dict]))
    return BadInput(f"expected {listed(wanted, 'or')}, not {quoted(str(data))}.")


@cache
def _mapping_reader(kind: Any) -> Reader:
    reader = cache(lambda: mapping_structure_factory(kind, CONVERTER))  # most are empty
    return lambda data, _: reader()(data, kind) if _expect(data, dict) else {}


@cache
def _tuple_reader(kind: Any) -> Reader:
    if get_args(kind)[-1] is ...:
        read = homogenous_tuple_structure_factory(kind, CONVERTER)
        return lambda data, _: read(_expect(data, list), kind)
    read, length = CONVERTER.gen_structure_hetero_tuple(kind), len(get_args(kind))

    def read_fixed(data: Any, _: Any) -> Any:
        if len(_expect(data, list)) != length:
            raise BadInput(f"expected a list of {length}, not {len(data)}.")
        return read(data, kind)

    return read_fixed


def _members(kind: Any) -> list[Any]:
    is_union = get_origin(kind) in (UnionType, Union)
    return [member for member in get_args(kind) if is_union and member is not NoneType]


def _read_union(data: Any, kind: Any) -> object:
    """Classes are told apart by their TAG. Of other members, the first that fits is taken."""
    if data is None and NoneType in get_args(kind):
        return None
    if tagged := {member.TAG: member for member in _members(kind) if hasattr(member, "TAG")}:
        rest = dict(_expect(data, dict))
        tag = rest.pop("type", None)
        if not isinstance(tag, str) or tag not in tagged:
            raise BadInput(f'"type" must be {listed(tagged, "or")}.')
        return _read_class(rest, tagged[tag])
    for member in _members(kind):
        with suppress(BadInput, IterableValidationError):
            return CONVERTER.structure(data, member)
    raise _unexpected(data, *_members(kind))


def _write_union(thing: Any) -> object:
    # cattrs' own tagged union would write the tag into the cached data, and last.
    return {"type": thing.TAG, **_write_class(thing)} if hasattr(thing, "TAG") else to_plain(thing)


def _read_fraction(data: object, _: type) -> Fraction:
    if type(data) is int and abs(data) < 10**9:
        return Fraction(data)
    if isinstance(data, float) and math.isfinite(data):
        return read_number(f"{data:.9f}", "This")
    return read_number(str(data), "This")


def _read_literal(data: object, kind: Any) -> object:
    if data not in get_args(kind):
        raise _unexpected(data, kind)
    return data


def _read_value(data: Any, _: Any) -> Value:
    if isinstance(data, str | int):
        return data
    if isinstance(data, list | tuple) and all(isinstance(item, str | int) for item in data):
        return tuple(data)
    raise BadInput(f"expected text, a whole number or a list, not {quoted(str(data))}.")


def _is(*origins: object) -> Callable[[Any], bool]:
    return lambda kind: get_origin(kind) in origins


CONVERTER.register_structure_hook_func(attrs.has, _read_class)
CONVERTER.register_unstructure_hook_func(attrs.has, _write_class)
CONVERTER.register_structure_hook_factory(_is(tuple), _tuple_reader)
CONVERTER.register_structure_hook_factory(_is(dict, Mapping), _mapping_reader)
CONVERTER.register_structure_hook_func(lambda kind: len(_members(kind)) > 1, _read_union)
CONVERTER.register_unstructure_hook_func(lambda kind: len(_members(kind)) > 1, _write_union)
CONVERTER.register_structure_hook_func(_is(Literal), _read_literal)
for _single in (int, bool, str):
    CONVERTER.register_structure_hook(_single, _expect)
CONVERTER.register_structure_hook(Fraction, _read_fraction)
CONVERTER.register_unstructure_hook(Fraction, lambda n: int(n) if n.denominator == 1 else str(n))
CONVERTER.register_structure_hook_func(lambda kind: kind == Value, _read_value)
