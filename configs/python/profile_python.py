"""Runs a Python script under cProfile, and writes folded stacks for `simsweep why`.

    [profile]
    command = python3 {here}/profile_python.py {profile} sim.py {n}

Each line is a function's own time, in microseconds, under one of its callers.
"""

import cProfile
import os
import pstats
import runpy
import sys

Function = tuple[str, int, str]


def frame(function: Function) -> str:
    file, line, name = function
    return (f"{name} ({file}:{line})" if line else name).replace(";", ",")


def write_stacks(profiler: cProfile.Profile, path: str) -> None:
    functions = vars(pstats.Stats(profiler))["stats"]
    with open(path, "w", encoding="utf-8", errors="replace") as out:
        for function, (*_, callers) in functions.items():
            for caller, (_, _, own_seconds, _) in callers.items():
                print(f"{frame(caller)};{frame(function)} {round(1e6 * own_seconds)}", file=out)


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit("usage: profile_python.py PROFILE SCRIPT [ARGUMENT...]")
    path = os.path.abspath(sys.argv[1])
    sys.argv = sys.argv[2:]
    sys.path[0] = os.path.dirname(os.path.abspath(sys.argv[0]))
    profiler = cProfile.Profile()
    try:
        profiler.runcall(runpy.run_path, sys.argv[0], run_name="__main__")
    finally:
        write_stacks(profiler, path)


if __name__ == "__main__":
    main()
