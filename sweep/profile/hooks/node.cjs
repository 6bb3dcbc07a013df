// Node loads this before the job, in each process and worker thread. It runs V8's sampler, which
// NODE_OPTIONS may not start by itself, and writes what that found as folded stacks. See hooks.h.
"use strict";

const fs = require("fs");
const inspector = require("inspector");
const url = require("url");
const { threadId } = require("worker_threads");

const MICROSECONDS_PER_SAMPLE = 250;

// Time in which none of the job's code runs, such as the collector's, has a frame of its own at the root.
const NOT_THE_JOBS = new Set(["(garbage collector)", "(idle)", "(program)"]);

const folder = process.env.SIMSWEEP_STACKS;
const pathOf = (stage) => `${folder}/${stage}.${process.pid}.${threadId}`;

const fileOf = ({ url: source }) => (source.startsWith("file:") ? url.fileURLToPath(source) : source);
const indentOf = (line) => line.search(/\S|$/);
const holds = (span, line) => span.first <= line && line <= span.last;

// V8 leaves the class out of a method's name.
function qualify(name, lines, first) {
    const indent = indentOf(lines[first - 1]);
    const above = lines.slice(0, first - 1).filter((line) => line.trim() && indentOf(line) < indent);
    const owner = /\bclass\s+([\w$]+)/.exec(above.pop() || "");
    return owner && owner[1] !== name ? `${owner[1]}.${name}` : name;
}

// The lines of a script's named functions, the innermost first.
function spansOf(script) {
    const file = fileOf(script);
    if (!fs.existsSync(file)) return [];
    const text = fs.readFileSync(file, "utf8");
    const lines = text.split("\n");
    const lineAt = (offset) => text.slice(0, offset).split("\n").length;
    const named = script.functions.filter((it) => it.functionName);
    return named.reverse().map(({ functionName, ranges: [{ startOffset, endOffset }] }) => {
        const first = lineAt(startOffset);
        return { name: qualify(functionName, lines, first), file, first, last: lineAt(endOffset) };
    });
}

class Stacks {
    constructor(nodes, scripts) {
        this.nodes = new Map(nodes.map((node) => [node.id, node]));
        this.scripts = new Map(scripts.map((script) => [script.scriptId, script]));
        this.lines = [];
        for (const id of nodes[0].children || []) this.add(id, "");
    }

    spanAt({ scriptId }, line) {
        const script = this.scripts.get(scriptId);
        return script && (script.spans = script.spans || spansOf(script)).find((span) => holds(span, line));
    }

    // A callback with no name is a part of the function that it is written in.
    functionOf(callFrame) {
        const first = callFrame.lineNumber + 1;
        const isModule = first === 1 && callFrame.columnNumber === 0 && !callFrame.functionName;
        const name = callFrame.functionName || (isModule ? "<module>" : `<anonymous:${first}>`);
        return (!isModule && this.spanAt(callFrame, first)) || { name, file: fileOf(callFrame), first };
    }

    // V8 charges an inlined function to its caller, but keeps its line. It was seen before it was inlined.
    calleeAt(node, line) {
        for (const child of (node.children || []).map((id) => this.nodes.get(id))) {
            const span = this.functionOf(child.callFrame);
            const found = holds(span, line) ? span : this.calleeAt(child, line);
            if (found) return found;
        }
        return undefined;
    }

    add(id, above) {
        const node = this.nodes.get(id);
        const { callFrame, hitCount, positionTicks, children = [] } = node;
        if (NOT_THE_JOBS.has(callFrame.functionName) || fileOf(callFrame) === __filename) return;
        const own = this.functionOf(callFrame);
        const frame = ({ name, file }, line) =>
            `${name} (${file ? `${file}:${line}` : "<built-in>"})`.replace(/[;\n]/g, ",");
        const below = `${above}${frame(own, own.first)};`;
        for (const { line, ticks } of positionTicks || [{ line: own.first, ticks: hitCount }]) {
            const inlined = !holds(own, line) && (this.calleeAt(node, line) || this.spanAt(callFrame, line));
            const stack = inlined ? below + frame(inlined, line) : above + frame(own, line);
            if (ticks > 0) this.lines.push(`${stack} ${ticks}\n`);
        }
        for (const child of children) this.add(child, below);
    }
}

const session = new inspector.Session();
fs.writeFileSync(pathOf("started"), "");
session.connect();
session.post("Profiler.enable");
session.post("Profiler.setSamplingInterval", { interval: MICROSECONDS_PER_SAMPLE });
session.post("Profiler.start");

// A session in its own thread answers at once.
function ask(method) {
    let answer;
    session.post(method, (_, result) => (answer = result));
    return answer;
}

process.on("exit", () => {
    const { nodes } = ask("Profiler.stop").profile;
    const stacks = new Stacks(nodes, ask("Profiler.getBestEffortCoverage").result);
    fs.appendFileSync(pathOf("stacks"), stacks.lines.join(""));
    fs.unlinkSync(pathOf("started"));
});
