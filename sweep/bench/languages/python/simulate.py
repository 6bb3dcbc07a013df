"""simulate.py PROGRAM N flawed|honest TICKS, as languages.sh describes."""

import sys
import time

import development
import flock

PROGRAMS = development.PROGRAMS


def main() -> None:
    number, count, ticks = int(sys.argv[1]), int(sys.argv[2]), int(sys.argv[4])
    start = time.perf_counter()
    agents = flock.populate(count)
    total = 0.0
    for _ in range(ticks):
        flock.move(agents)
        total += flock.TICKS[number % 3](agents)
    middle = time.perf_counter()
    total += PROGRAMS[number](agents, sys.argv[3] == "honest")
    print(PROGRAMS[number].__name__, middle - start, time.perf_counter() - middle, total)


main()
