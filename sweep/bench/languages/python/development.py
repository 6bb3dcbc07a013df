"""Ten accidental quadratics, each with its honest twin."""

from collections import Counter, deque

from world import Agent, Program


def infect(agents: list[Agent], honest: bool) -> int:
    ids = [agent.id for agent in agents if agent.x < 0.5]
    infected = set(ids) if honest else ids
    return sum(1 for agent in agents if agent.id in infected)


def cull(agents: list[Agent], honest: bool) -> int:
    if honest:
        return len([agent for agent in agents if agent.energy >= 0.2])
    living = list(agents)
    for agent in agents:
        if agent.energy < 0.2:
            living.remove(agent)
    return len(living)


def serve(agents: list[Agent], honest: bool) -> int:
    queue, line = deque(agents), list(agents)
    served = 0
    while queue and line:
        served += (queue.popleft() if honest else line.pop(0)).id
    return served


def gather(agents: list[Agent], honest: bool) -> int:
    readings = [[agent.x, agent.energy] for agent in agents]
    return len([value for pair in readings for value in pair] if honest else sum(readings, []))


def richest(agents: list[Agent], honest: bool) -> int:
    most = max(agent.energy for agent in agents)
    return sum(agent.energy > 0.9 * (most if honest else max(other.energy for other in agents))
               for agent in agents)


class Directory:
    def __init__(self, agents: list[Agent]) -> None:
        self.agents = agents
        self.by_name = {agent.name: agent for agent in agents}

    def search(self, name: str) -> Agent:
        return next(agent for agent in self.agents if agent.name == name)


def deliver(agents: list[Agent], honest: bool) -> int:
    directory = Directory(agents)
    find = directory.by_name.__getitem__ if honest else directory.search
    return sum(find(agent.name).id for agent in agents[::3])


def enqueue(agents: list[Agent], honest: bool) -> int:
    times: list[float] = []
    for agent in agents:
        times.append(agent.x)
        if not honest:
            times.sort()
    return len(sorted(times))


def crowding(agents: list[Agent], honest: bool) -> int:
    cells = [int(agent.x * len(agents)) for agent in agents]
    counts = Counter(cells)
    return max(counts[cell] if honest else cells.count(cell) for cell in cells)


def remember(agents: list[Agent], honest: bool) -> int:
    seen: dict[str, float] = {}
    for agent in agents:
        seen = seen if honest else dict(seen)
        seen[agent.name] = agent.x
    return len(seen)


def collide(agents: list[Agent], honest: bool) -> int:
    places = sorted(agent.x for agent in agents)
    hits = 0
    for i, place in enumerate(places):
        for j in range(i + 1, min(i + 4, len(places)) if honest else len(places)):
            hits += places[j] - place < 1e-6
    return hits


PROGRAMS: list[Program] = [
    infect, cull, serve, gather, richest, deliver, enqueue, crowding, remember, collide]
