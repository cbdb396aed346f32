"""What the benchmarks share."""

import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def scratch() -> Iterator[Path]:
    """A folder that also stands in for the user's own, with no need of a screen."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["REFCOMPANION_HOME"] = folder
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        yield Path(folder)


def milliseconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return (time.perf_counter() - started) * 1000


def median(work: Callable[[], object], runs: int = 7) -> float:
    return statistics.median(milliseconds(work) for _ in range(runs))


def percentile(times: Sequence[float], which: int) -> float:
    return statistics.quantiles(times, n=100, method="inclusive")[which - 1]
