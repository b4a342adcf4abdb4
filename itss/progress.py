"""Progress of nested loops, reported to one listener, which cancels the work by raising.

A loop that can take long iterates through `track_steps`. The listener is a context variable, so
the functions between the loop and the page pass nothing on, and other threads are not affected.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

Step = TypeVar("Step")


@dataclass
class _Loop:
    n_steps: int
    index: int = 0


@dataclass
class Progress:
    """The tracked loops that are running, outermost first."""

    listener: Callable[["Progress"], None]
    loops: list[_Loop]

    @property
    def fraction(self) -> float:
        """The finished fraction of the outermost loop."""
        fraction = 0.0
        for loop in reversed(self.loops):
            fraction = (loop.index + fraction) / loop.n_steps
        return fraction


_progress: ContextVar[Progress | None] = ContextVar("progress", default=None)


@contextmanager
def observe_progress(listener: Callable[[Progress], None]) -> Iterator[None]:
    """Call `listener` before each tracked step in the block. It must be quick."""
    token = _progress.set(Progress(listener, []))
    try:
        yield
    finally:
        _progress.reset(token)


def track_steps(steps: Collection[Step]) -> Iterable[Step]:
    """Return the steps of a `for` loop. A loop inside a step subdivides that step."""
    progress = _progress.get()
    return steps if progress is None else _iterate_steps(steps, progress)


def _iterate_steps(steps: Collection[Step], progress: Progress) -> Iterator[Step]:
    depth, loop = len(progress.loops), _Loop(len(steps))
    progress.loops.append(loop)
    try:
        for index, step in enumerate(steps):
            loop.index = index
            progress.listener(progress)
            yield step
    finally:
        del progress.loops[depth:]
