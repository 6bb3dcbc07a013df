// Node loads this before the job, in each process and worker thread. It runs V8's sampler, which
// NODE_OPTIONS may not start by itself, and writes what that found as folded stacks. See hooks.h.
"use strict";

const fs = require("fs");
const inspector = require("inspector");
const url = require("url");
const { threadId } = require("worker_threads");

const MICROSECONDS_PER_SAMPLE = 250;
const MICROSECONDS_PER_COUNT = 500; // a count is then no surer than a sample, though some are missed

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

// V8 gives only a function's first line. Its last follows from the indentation.
function lastLine(lines, first) {
    const indent = indentOf(lines[first - 1]);
    const isInside = (line) => !line.trim() || indentOf(line) > indent || /^\s*[){]/.test(line);
    const length = lines.slice(first).findIndex((line) => !isInside(line));
    return length < 0 ? lines.length : first + length + Number(/^\s*}/.test(lines[first + length]));
}

// For each file, the lines of its named functions, the innermost first.
function spansOf(nodes) {
    const files = new Map();
    for (const { callFrame } of nodes) {
        const [file, first] = [fileOf(callFrame), callFrame.lineNumber + 1];
        if (!files.has(file)) {
            const lines = fs.existsSync(file) ? fs.readFileSync(file, "utf8").split("\n") : [];
            files.set(file, { lines, spans: [] });
        }
        const { lines, spans } = files.get(file);
        if (!callFrame.functionName || !lines[first - 1] || spans.some((it) => it.first === first)) continue;
        spans.push({ name: qualify(callFrame.functionName, lines, first), file, first, last: lastLine(lines, first) });
    }
    return new Map([...files].map(([file, { spans }]) => [file, spans.sort((a, b) => b.first - a.first)]));
}

class Stacks {
    constructor(nodes, countPerSample) {
        this.nodes = new Map(nodes.map((node) => [node.id, node]));
        this.spans = spansOf(nodes);
        this.countPerSample = countPerSample;
        this.lines = [];
        for (const id of nodes[0].children || []) this.add(id, "");
    }

    spanAt(callFrame, line) {
        return this.spans.get(fileOf(callFrame)).find((span) => holds(span, line));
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
            if (ticks > 0) this.lines.push(`${stack} ${(ticks * this.countPerSample).toFixed(3)}\n`);
        }
        for (const child of children) this.add(child, below);
    }
}

// NaN where the kernel keeps no account.
function cpuMicroseconds() {
    const account = "/proc/thread-self/schedstat";
    return fs.existsSync(account) ? parseInt(fs.readFileSync(account, "utf8"), 10) / 1000 : NaN;
}

const session = new inspector.Session();
fs.writeFileSync(pathOf("started"), "");
session.connect();
session.post("Profiler.enable");
session.post("Profiler.setSamplingInterval", { interval: MICROSECONDS_PER_SAMPLE });
session.post("Profiler.start");
const microsecondsAtStart = cpuMicroseconds();

process.on("exit", () => {
    const counts = (cpuMicroseconds() - microsecondsAtStart) / MICROSECONDS_PER_COUNT;
    // A session in its own thread answers at once.
    session.post("Profiler.stop", (_, { profile: { nodes } }) => {
        // On a busy machine the sampler misses turns, so the samples share out the thread's CPU time.
        const running = nodes.filter((node) => node.callFrame.functionName !== "(idle)");
        const samples = running.reduce((sum, node) => sum + node.hitCount, 0);
        fs.appendFileSync(pathOf("stacks"), new Stacks(nodes, counts / samples || 1).lines.join(""));
        fs.unlinkSync(pathOf("started"));
    });
});
