// simulate.js PROGRAM N flawed|honest TICKS, as languages.sh describes.
"use strict";

const programs = [...require("./development.js"), ...require("./held_out.js")];

function populate(count) {
    let state = 1;
    const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
    return Array.from({ length: count }, (_, id) => ({ id, name: `agent-${id}`, x: random(), energy: random() }));
}

function move(agents) {
    for (const agent of agents) agent.x = (agent.x + agent.energy) % 1;
}

function rank(agents) {
    return [...agents].sort((a, b) => a.x - b.x)[0].energy;
}

function census(agents) {
    return new Set(agents.map((agent) => Math.floor(agent.x * agents.length))).size;
}

function graze(agents) {
    return agents.map((agent) => ({ gain: Math.tanh(agent.x) })).reduce((sum, meal) => sum + meal.gain, 0);
}

function cpuSeconds() {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1e6;
}

const [number, count, kind, ticks] = process.argv.slice(2);
const start = cpuSeconds();
const agents = populate(Number(count));
let total = 0;
for (let tick = 0; tick < Number(ticks); tick++) {
    move(agents);
    total += [rank, census, graze][number % 3](agents);
}
const middle = cpuSeconds();
total += programs[number](agents, kind === "honest");
const end = cpuSeconds();
console.log(programs[number].name, middle - start, end - middle, total);
