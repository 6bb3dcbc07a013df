"""A flock of birds on a torus, which prints how long each tick and its phases take.

    python3 flock.py BIRDS SIDE TICKS
"""
import math
import random
import sys
import time
from collections import defaultdict
from dataclasses import dataclass

SIGHT = 1.0
SPEED = 0.1
NOISE = 0.5

Cell = tuple[int, int]


@dataclass
class Bird:
    x: float
    y: float
    heading: float


class Flock:
    """Vicsek's model: each bird turns to the mean heading of those in sight, give or take."""

    def __init__(self, count: int, side: float, seed: int = 1) -> None:
        self.side = side
        self.cells_a_side = max(1, int(side / SIGHT))
        self.random = random.Random(seed)
        uniform = self.random.uniform
        self.birds = [Bird(uniform(0, side), uniform(0, side), uniform(-math.pi, math.pi))
                      for _ in range(count)]
        self.cells: dict[Cell, list[Bird]] = {}
        self.sightings = 0

    def cell_of(self, bird: Bird) -> Cell:
        scale = self.cells_a_side / self.side
        return int(bird.x * scale) % self.cells_a_side, int(bird.y * scale) % self.cells_a_side

    def can_see(self, bird: Bird, other: Bird) -> bool:
        across = math.remainder(bird.x - other.x, self.side)
        along = math.remainder(bird.y - other.y, self.side)
        return across * across + along * along <= SIGHT * SIGHT

    def in_sight(self, bird: Bird) -> list[Bird]:
        """The bird itself is among them."""
        column, row = self.cell_of(bird)
        around = {((column + i) % self.cells_a_side, (row + j) % self.cells_a_side)
                  for i in (-1, 0, 1) for j in (-1, 0, 1)}
        return [other for cell in around for other in self.cells.get(cell, ()) if self.can_see(bird, other)]

    def sort(self) -> None:
        self.cells = defaultdict(list)
        for bird in self.birds:
            self.cells[self.cell_of(bird)].append(bird)

    def align(self) -> None:
        headings = []
        self.sightings = 0
        for bird in self.birds:
            seen = self.in_sight(bird)
            self.sightings += len(seen) - 1
            headings.append(math.atan2(sum(math.sin(other.heading) for other in seen),
                                       sum(math.cos(other.heading) for other in seen)))
        for bird, heading in zip(self.birds, headings):
            bird.heading = heading + self.random.uniform(-NOISE, NOISE)

    def move(self) -> None:
        for bird in self.birds:
            bird.x = (bird.x + SPEED * math.cos(bird.heading)) % self.side
            bird.y = (bird.y + SPEED * math.sin(bird.heading)) % self.side


def run(flock: Flock, ticks: int) -> None:
    for _ in range(ticks):
        for phase in (flock.sort, flock.align, flock.move):
            start = time.perf_counter()
            phase()
            print(f"{phase.__name__} took {(time.perf_counter() - start) * 1e3:.4f} ms")
    print(f"{len(flock.birds)} birds, with {flock.sightings / len(flock.birds):.3f} in sight of each")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    run(Flock(int(sys.argv[1]), float(sys.argv[2])), int(sys.argv[3]))
