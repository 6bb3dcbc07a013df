// Ten accidental quadratics, each with its honest twin.
"use strict";

function infect(agents, honest) {
    const ids = agents.filter((agent) => agent.x < 0.5).map((agent) => agent.id);
    const set = new Set(ids);
    return agents.filter((agent) => (honest ? set.has(agent.id) : ids.includes(agent.id))).length;
}

function cull(agents, honest) {
    if (honest) return agents.filter((agent) => agent.energy >= 0.2).length;
    const living = [...agents];
    for (const agent of agents) if (agent.energy < 0.2) living.splice(living.indexOf(agent), 1);
    return living.length;
}

function gather(agents, honest) {
    if (honest) return agents.map((agent) => agent.x).length;
    return agents.reduce((all, agent) => [...all, agent.x], []).length;
}

function index(agents, honest) {
    const add = (all, agent) => Object.assign(honest ? all : { ...all }, { [agent.name]: agent });
    return Object.keys(agents.reduce(add, {})).length;
}

class Directory {
    constructor(agents) {
        this.agents = agents;
        this.byName = new Map(agents.map((agent) => [agent.name, agent]));
    }

    search(name) {
        return this.agents.find((agent) => agent.name === name);
    }
}

function deliver(agents, honest) {
    const directory = new Directory(agents);
    let total = 0;
    for (const { name } of agents) total += (honest ? directory.byName.get(name) : directory.search(name)).id;
    return total;
}

function enqueue(agents, honest) {
    const events = [];
    for (const agent of agents) {
        events.push(agent);
        if (!honest) events.sort((a, b) => a.x - b.x);
    }
    return events.sort((a, b) => a.x - b.x).length;
}

function occupied(agents, honest) {
    const cells = agents.map((agent) => Math.floor(agent.x * agents.length));
    return honest ? new Set(cells).size : cells.filter((cell, i) => cells.indexOf(cell) === i).length;
}

function aboveAverage(agents, honest) {
    const mean = () => agents.reduce((sum, agent) => sum + agent.energy, 0) / agents.length;
    const known = mean();
    return agents.filter((agent) => agent.energy > (honest ? known : mean())).length;
}

function record(agents, honest) {
    const log = [];
    for (const agent of agents) {
        if (honest) log.push(agent.name);
        else log.unshift(agent.name);
    }
    return log.length;
}

function collide(agents, honest) {
    const places = Float64Array.from(agents, (agent) => agent.x).sort();
    let hits = 0;
    for (let i = 0; i < places.length; i++) {
        const end = honest ? Math.min(i + 4, places.length) : places.length;
        for (let j = i + 1; j < end; j++) if (places[j] - places[i] < 1e-6) hits++;
    }
    return hits;
}

module.exports = [infect, cull, gather, index, deliver, enqueue, occupied, aboveAverage, record, collide];
