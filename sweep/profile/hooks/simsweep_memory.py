"""Records the bytes that each stack holds at the peak, with tracemalloc. That keeps only what is held now, so
its traces are copied whenever a function that has raised the peak is about to return and let go."""

from __future__ import annotations

import _tracemalloc
import collections
import dis
import sys
import threading
import time
from types import CodeType, FrameType
from typing import Any, Sequence

DEEPEST_STACK = 12

# Of all that is held: what a function must have gained for its return to be worth a copy.
LEAST_GAIN = 0.003

held_at_call: dict[int, int] = {}
codes: set[CodeType] = set()


class Peak:
    def __init__(self) -> None:
        self.traces: Sequence[Any] = []
        self.held = 0
        self.depth = 0
        self.next_copy_at = 0.0

    def copy(self, held: int) -> None:
        """Copies take at most a third of the time, but the return to an outer function is never missed."""
        before = time.perf_counter()
        if before < self.next_copy_at and len(held_at_call) >= self.depth:
            return
        self.traces = []
        self.traces, self.held, self.depth = _tracemalloc._get_traces(), held, len(held_at_call)
        self.next_copy_at = 3 * time.perf_counter() - 2 * before


peak = Peak()


def follow(frame: FrameType, event: str, _: object) -> None:
    if event == "call":
        held_at_call[id(frame)] = _tracemalloc.get_traced_memory()[0]
        codes.add(frame.f_code)
    elif event == "return":
        held = _tracemalloc.get_traced_memory()[0]
        gained = held - held_at_call.pop(id(frame), 0)
        if held > (1 + LEAST_GAIN) * peak.held and (gained > LEAST_GAIN * held or held > 2 * peak.held):
            peak.copy(held)


def start() -> None:
    global peak
    # A forked child starts afresh, since what it inherits is counted in its parent.
    _tracemalloc.stop()
    peak = Peak()
    _tracemalloc.start(DEEPEST_STACK)
    threading.setprofile(follow)
    sys.setprofile(follow)


def function_names(files: set[str]) -> dict[tuple[str, int], str]:
    """A trace has only files and lines. A comprehension or a lambda is a part of the function around it."""
    # Allocations made outside any frame, as when the main script is compiled.
    names = {("<unknown>", 0): "(interpreter)"}
    for code in sorted(codes, key=lambda code: code.co_firstlineno):
        if code.co_filename in files and not code.co_name.startswith("<"):
            for _, line in dis.findlinestarts(code):
                names[code.co_filename, line] = getattr(code, "co_qualname", code.co_name)
    return names


def stop() -> dict[str, float]:
    sys.setprofile(None)
    held = _tracemalloc.get_traced_memory()[0]
    traces: Sequence[Any] = _tracemalloc._get_traces() if held > peak.held else peak.traces
    _tracemalloc.stop()
    by_stack: dict[Sequence[tuple[str, int]], int] = collections.Counter()
    for trace in traces:
        by_stack[trace[2]] += trace[1]
    names = function_names({file for stack in by_stack for file, _ in stack})
    folded: dict[str, float] = collections.defaultdict(float)
    for stack, size in by_stack.items():
        if all(file != __file__ for file, _ in stack):
            frames = (f"{names.get(at, '<module>')} ({at[0]}:{at[1]})" for at in reversed(stack))
            folded[";".join(frame.replace(";", ",").replace("\n", " ") for frame in frames)] += size
    return folded
