"""simulate.py PROGRAM N flawed|honest TICKS, as languages.sh describes."""

import sys
import time

import development
import held_out
import world

PROGRAMS = development.PROGRAMS + held_out.PROGRAMS


def main() -> None:
    number, count, ticks = int(sys.argv[1]), int(sys.argv[2]), int(sys.argv[4])
    start = time.process_time()
    agents = world.populate(count)
    total = 0.0
    for _ in range(ticks):
        world.move(agents)
        total += world.TICKS[number % 3](agents)
    middle = time.process_time()
    total += PROGRAMS[number](agents, sys.argv[3] == "honest")
    print(PROGRAMS[number].__name__, middle - start, time.process_time() - middle, total)


main()
