"""The honest work that every program shares: one of three kinds of tick."""

import heapq
import math
import random
from collections import Counter
from dataclasses import dataclass
from typing import Callable


@dataclass
class Agent:
    id: int
    name: str
    x: float
    energy: float


Program = Callable[[list[Agent], bool], int]


def populate(count: int) -> list[Agent]:
    chooser = random.Random(1)
    return [Agent(i, f"agent-{i}", chooser.random(), chooser.random()) for i in range(count)]


def move(agents: list[Agent]) -> None:
    for agent in agents:
        agent.x = math.fmod(agent.x + agent.energy, 1.0)


def rank(agents: list[Agent]) -> float:
    return sorted(agents, key=lambda agent: agent.x)[0].energy


def census(agents: list[Agent]) -> float:
    return len(Counter(int(agent.x * len(agents)) for agent in agents))


def schedule(agents: list[Agent]) -> float:
    events: list[float] = []
    for agent in agents:
        heapq.heappush(events, agent.x)
    return sum(heapq.heappop(events) for _ in agents)


TICKS = [rank, census, schedule]
