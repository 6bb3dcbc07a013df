// Ten more accidental quadratics, written after the analysis.
"use strict";

function pairUp(agents, honest) {
    let total = 0;
    for (const agent of agents) {
        const others = honest ? agents : agents.filter((other) => other !== agent);
        total += others[Math.floor(agent.x * others.length)].id;
    }
    return total;
}

function checkpoint(agents, honest) {
    const done = [];
    let written = 0;
    for (const agent of agents) {
        done.push(agent.id);
        written += JSON.stringify(honest ? agent.id : done).length;
    }
    return written;
}

function admit(agents, honest) {
    const present = {};
    let count = 0;
    for (const agent of agents) {
        present[agent.name] = agent;
        count = honest ? count + 1 : Object.keys(present).length;
    }
    return count;
}

function mergeGroups(agents, honest) {
    let group = new Set();
    for (const agent of agents) group = honest ? group.add(agent.id) : new Set([...group, agent.id]);
    return group.size;
}

function appendTrail(agents, honest) {
    let trail = [];
    for (const agent of agents) {
        if (honest) trail.push(agent.x);
        else trail = trail.concat([agent.x]);
    }
    return trail.length;
}

function nextEvent(agents, honest) {
    const pending = new Map(agents.map((agent) => [agent.id, agent.x]));
    let last = 0;
    for (const [id] of pending) {
        let soonest = id;
        if (!honest) for (const [other, time] of pending) if (time < pending.get(soonest)) soonest = other;
        last = soonest;
    }
    return last;
}

class Market {
    constructor() {
        this.trades = [];
        this.total = 0;
    }

    get volume() {
        return this.trades.reduce((sum, trade) => sum + trade.amount, 0);
    }
}

function trade(agents, honest) {
    const market = new Market();
    let large = 0;
    for (const agent of agents) {
        market.trades.push({ amount: agent.energy });
        market.total += agent.energy;
        if (agent.energy > 0.01 * (honest ? market.total : market.volume)) large++;
    }
    return large;
}

function standings(agents, honest) {
    const order = agents.map((agent) => agent.name).reverse();
    const places = new Map(order.map((name, place) => [name, place]));
    let total = 0;
    for (const { name } of agents) total += honest ? places.get(name) : order.findIndex((it) => it === name);
    return total;
}

function locateLines(agents, honest) {
    const text = agents.map((agent) => agent.name).join("\n");
    let line = 0;
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1))
        line = honest ? line + 1 : text.slice(0, at).split("\n").length;
    return line;
}

function link(agents, honest) {
    const edges = [];
    const known = new Set();
    for (const { id, x } of agents) {
        const to = Math.floor(x * agents.length);
        if (honest ? known.has(`${to}>${id}`) : edges.some((edge) => edge.from === to && edge.to === id)) continue;
        edges.push({ from: id, to });
        if (honest) known.add(`${id}>${to}`);
    }
    return edges.length;
}

module.exports = [pairUp, checkpoint, admit, mergeGroups, appendTrail, nextEvent, trade, standings, locateLines, link];
