"""Finds what each rules module brings to print, in the package of its own name here."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from refcompanion.handouts.blocks import Block
from refcompanion.handouts.handout import Handout, Job


def _packages(keys: Iterable[str]) -> Iterator[ModuleType]:
    names = (f"{__package__}.{key}" for key in keys)
    return (import_module(name) for name in names if find_spec(name))


def module_handouts(keys: Iterable[str]) -> Iterator[Handout]:
    for package in _packages(keys):
        yield from getattr(package, "HANDOUTS", ())


def additions(job: Job, handout: str) -> Iterator[Block]:
    """What the game's modules add to one of the common handouts."""
    for package in _packages(job.seen.modules if job.seen else ()):
        if addition := getattr(package, "ADDITIONS", {}).get(handout):
            yield from addition(job)
