"""Ten more accidental quadratics, written after the analysis."""

import copy
import heapq
import json
import random
import statistics

from world import Agent, Program


def pair_up(agents: list[Agent], honest: bool) -> int:
    chooser = random.Random(2)
    return sum(chooser.choice(agents if honest else [other for other in agents if other is not agent]).id
               for agent in agents)


def standings(agents: list[Agent], honest: bool) -> int:
    order = sorted(agent.energy for agent in agents)
    places = {energy: place for place, energy in enumerate(order)}
    return sum(places[agent.energy] if honest else order.index(agent.energy) for agent in agents)


def running_mean(agents: list[Agent], honest: bool) -> int:
    history: list[float] = []
    total = above = 0.0
    for agent in agents:
        history.append(agent.x)
        total += agent.x
        above += agent.x > (total / len(history) if honest else statistics.fmean(history))
    return int(above)


def reschedule(agents: list[Agent], honest: bool) -> int:
    events: list[tuple[float, int]] = []
    for agent in agents:
        heapq.heappush(events, (agent.x, agent.id))
        if not honest:
            heapq.heapify(events)
    return events[0][1]


def checkpoint(agents: list[Agent], honest: bool) -> int:
    done: list[int] = []
    written = 0
    for agent in agents:
        done.append(agent.id)
        written += len(json.dumps(agent.id if honest else done))
    return written


def merge_groups(agents: list[Agent], honest: bool) -> int:
    group: set[str] = set()
    for agent in agents:
        if honest:
            group |= {agent.name}
        else:
            group = group | {agent.name}
    return len(group)


def choose_parents(agents: list[Agent], honest: bool) -> int:
    chooser = random.Random(3)
    weights = [agent.energy for agent in agents]
    if honest:
        return len(chooser.choices(agents, weights, k=len(agents)))
    return len([chooser.choices(agents, weights)[0] for _ in agents])


class Ledger:
    def __init__(self) -> None:
        self.entries: list[float] = []

    def view(self) -> list[float]:
        return copy.copy(self.entries)


def settle(agents: list[Agent], honest: bool) -> int:
    ledger = Ledger()
    gains = 0
    for agent in agents:
        ledger.entries.append(agent.energy)
        gains += (ledger.entries if honest else ledger.view())[-1] > 0.5
    return gains


def next_event(agents: list[Agent], honest: bool) -> int:
    pending = {agent.id: agent.x for agent in agents}
    if honest:
        return sorted(pending, key=pending.__getitem__)[-1]
    last = 0
    while pending:
        last = min(pending, key=pending.__getitem__)
        del pending[last]
    return last


def consume(agents: list[Agent], honest: bool) -> int:
    text = ",".join(agent.name for agent in agents)
    if honest:
        return len(text.split(","))
    fields = 0
    while text:
        _, _, text = text.partition(",")
        fields += 1
    return fields


PROGRAMS: list[Program] = [pair_up, standings, running_mean, reschedule, checkpoint, merge_groups,
                           choose_parents, settle, next_event, consume]
