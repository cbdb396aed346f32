"""`attrs.frozen`, at half the cost to a launch.

attrs compiles `==`, `hash` and `repr` for each class, and a launch makes 200 classes. These do the
same with nothing to compile. They also pass over what two objects share, which is most of a view.
"""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["frozen"]


def _frozen(cls: type | None = None, /, **options: Any) -> Any:
    if cls is None:
        return partial(_frozen, **options)
    if options.keys() - {"kw_only"}:
        return attrs.frozen(cls, **options)
    made: Any = attrs.frozen(cls, eq=False, repr=False, **options)
    compared = _values(made, lambda field: field.eq)
    hashed = _values(made, lambda field: field.eq if field.hash is None else field.hash)

    def equal(one: object, other: object) -> Any:
        if other.__class__ is not one.__class__:
            return NotImplemented
        return one is other or compared(one) == compared(other)

    made.__eq__, made.__hash__, made.__repr__ = equal, lambda self: hash(hashed(self)), _shown
    return made


def _values(cls: type, wanted: Callable[[Any], object]) -> Callable[[object], object]:
    return attrgetter("__class__", *(field.name for field in attrs.fields(cls) if wanted(field)))


def _shown(thing: Any) -> str:
    names = (field.name for field in attrs.fields(type(thing)) if field.repr)
    return f"{type(thing).__name__}({', '.join(f'{n}={getattr(thing, n)!r}' for n in names)})"


if TYPE_CHECKING:
    from attrs import frozen  # mypy checks constructors and `evolve` only under this name
else:
    frozen = _frozen
