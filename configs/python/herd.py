"""A herd that grazes, with a flaw for `simsweep why` to find:  python3 herd.py ANIMALS"""

import math
import random
import sys


def graze(places: list[float]) -> None:
    for _ in range(20):
        for i, place in enumerate(places):
            places[i] = math.fmod(place + 0.618, 1.0)


def cull(living: list[int], chooser: random.Random) -> None:
    for animal in chooser.sample(living, len(living) // 20):
        living.remove(animal)


def main() -> None:
    animals = int(sys.argv[1])
    chooser = random.Random(1)
    graze([chooser.random() for _ in range(animals)])
    cull(list(range(animals)), chooser)
    print("simulated", animals, "animals")


if __name__ == "__main__":
    main()
