"""An epidemic in a town, whose people each visit one place a day:  python3 town.py PEOPLE PLACES DAYS"""

import math
import random
import sys

SUSCEPTIBLE, INFECTIOUS, RECOVERED = range(3)
CONTACTS_A_DAY = 0.4
RECOVERY_A_DAY = 0.1
FIRST_CASES = 0.02


def gather(people: int, places: int, chance: random.Random) -> list[list[int]]:
    crowds: list[list[int]] = [[] for _ in range(places)]
    for person in range(people):
        crowds[chance.randrange(places)].append(person)
    return [crowd for crowd in crowds if crowd]


def risk_in(crowd: list[int], health: list[int]) -> float:
    infectious = sum(1 for person in crowd if health[person] == INFECTIOUS)
    return 1 - math.exp(-CONTACTS_A_DAY * infectious / len(crowd))


def spread(crowds: list[list[int]], health: list[int], chance: random.Random) -> list[int]:
    tomorrow = health.copy()
    for crowd in crowds:
        for person in crowd:
            risk = risk_in(crowd, health)
            if health[person] == SUSCEPTIBLE and chance.random() < risk:
                tomorrow[person] = INFECTIOUS
            elif health[person] == INFECTIOUS and chance.random() < RECOVERY_A_DAY:
                tomorrow[person] = RECOVERED
    return tomorrow


def main() -> None:
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    people, places, days = map(int, sys.argv[1:])
    chance = random.Random(1)
    health = [INFECTIOUS if chance.random() < FIRST_CASES else SUSCEPTIBLE for _ in range(people)]
    for _ in range(days):
        health = spread(gather(people, places, chance), health, chance)
    print(people - health.count(SUSCEPTIBLE), "of", people, "people caught it")


if __name__ == "__main__":
    main()
