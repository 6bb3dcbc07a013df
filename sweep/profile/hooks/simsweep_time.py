"""Records time with cProfile's engine. A sampler written in Python would run only between certain
instructions, and so would blame the function after the slow one."""

from __future__ import annotations

import collections
import gc
import importlib
import re
import sys
import threading
import time
from types import CodeType
from typing import Any, Iterator

SECONDS_PER_COUNT = 100e-6

# A cost below this follows only its likeliest callers, which keeps the number of stacks small.
LEAST_SPLIT_SECONDS = 50e-6
DEEPEST_STACK = 64

WAITING = re.compile(
    r"\b(acquire|sleep|poll|select|wait(pid|id|4)?|posix\.(read|system)|recv\w*|_accept|SimpleQueue\.get) ")

# cProfile itself imports `profile`, which may be the name of one of the job's modules.
engine = importlib.import_module("_lsprof")
profilers: list[Any] = []
collecting: dict[str, float] = collections.defaultdict(float)
cpu_at_start = 0.0


def frame(code: CodeType | str) -> str:
    if isinstance(code, str):
        method = re.match(r"<method '(\w+)' of '([\w.]+)'", code)
        function = re.sub(r"^<built-in method (builtins\.)?|>$", "", code)
        text = f"{method[2]}.{method[1]} (<built-in>)" if method else f"{function} (<built-in>)"
    else:
        text = f"{getattr(code, 'co_qualname', code.co_name)} ({code.co_filename}:{code.co_firstlineno})"
    return text.replace(";", ",").replace("\n", " ")


def time_collector(phase: str, _: object) -> None:
    """A collection is charged to whichever function happens to allocate next, so it is taken off again."""
    caller = sys._getframe().f_back
    if caller:
        collecting[frame(caller.f_code)] += time.perf_counter() * (1 if phase == "stop" else -1)


def profile_thread(*_: object) -> None:
    profilers.append(engine.Profiler())
    profilers[-1].enable()


def start() -> None:
    global cpu_at_start
    for inherited in profilers:
        inherited.disable()
    profilers.clear()
    collecting.clear()
    if time_collector not in gc.callbacks:
        gc.callbacks.append(time_collector)
    # From 3.12 on, one profiler sees every thread.
    if sys.version_info < (3, 12):
        threading.setprofile(profile_thread)
    cpu_at_start = time.process_time()
    profile_thread()


def new_sums() -> dict[str, float]:
    return collections.defaultdict(float)


class Calls:
    """cProfile knows who called whom, but no whole stacks."""

    def __init__(self) -> None:
        self.own: dict[str, dict[str, float]] = collections.defaultdict(new_sums)
        self.callers: dict[str, dict[str, float]] = collections.defaultdict(new_sums)
        for entry in (entry for profiler in profilers for entry in profiler.getstats()):
            caller = frame(entry.code)
            self.own[caller][""] += entry.inlinetime
            for call in entry.calls or []:
                callee = frame(call.code)
                self.own[callee][""] -= call.inlinetime
                self.own[callee][caller] += call.inlinetime
                self.callers[callee][caller] += call.totaltime + 1e-9

    def spread(self, stack: list[str], seconds: float) -> Iterator[tuple[list[str], float]]:
        """Shares a cost out among the callers of the stack's outermost frame, by what each call took."""
        callers = {name: took for name, took in self.callers[stack[0]].items() if name not in stack}
        if not callers or len(stack) >= DEEPEST_STACK:
            yield stack, seconds
            return
        least = min(max(callers.values()), LEAST_SPLIT_SECONDS / seconds * sum(callers.values()))
        callers = {name: took for name, took in callers.items() if took >= least}
        for name, took in callers.items():
            yield from self.spread([name, *stack], seconds * took / sum(callers.values()))

    def stacks(self) -> Iterator[tuple[list[str], float]]:
        for function, by_caller in self.own.items():
            if function.endswith("(<built-in>)") and WAITING.search(function):
                continue
            kept = 1 - max(0, collecting[function]) / (sum(by_caller.values()) + 1e-9)
            for caller, seconds in by_caller.items():
                if seconds * kept > 1e-7 and kept > 0:
                    yield from self.spread([caller, function] if caller else [function], seconds * kept)


def stop() -> dict[str, float]:
    for profiler in reversed(profilers):
        profiler.disable()
    gc.callbacks.remove(time_collector)
    cpu_seconds = time.process_time() - cpu_at_start - sum(collecting.values())
    seconds: dict[str, float] = collections.defaultdict(float)
    for stack, took in Calls().stacks():
        if not any(f"({__file__}:" in name for name in stack):
            # A comprehension or a lambda is a part of the function that it is written in.
            seconds[re.sub(r"(\.<\w+>)+ ", " ", ";".join(stack))] += took
    # The profiler's clock also runs while other work has the CPU.
    running = min(1, max(0, cpu_seconds) / (sum(seconds.values()) + 1e-9))
    return {stack: took * running / SECONDS_PER_COUNT for stack, took in seconds.items()}
