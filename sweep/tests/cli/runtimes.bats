#!/usr/bin/env bats
# why on Python, the JVM, Node and Go. Samples are not exact, so each job spends nearly all its time in one
# function, and these ask only where that time is charged.
load common

# why COMMAND...: profiles it at one size.
why() {
    run -0 --separate-stderr simsweep why -n "${size:-3000}" -r 1 --json --no-plots "$@"
}

# leads PROFILER FUNCTION
leads() {
    json ".profiler == \"$1\" and .sweeps[0].lead_function.name == \"$2\""
}

python_job() {
    needs python3
    cat >sim.py <<'EOF'
import sys
class Wolf:
    def step(self, n):
        seen = list(range(n))
        return sum(seen.count(i) for i in range(n))
class Grass:
    def step(self, n):
        return sum(range(n))
def main(n):
    return Wolf().step(n) + Grass().step(n)
if __name__ == "__main__":
    print("step took", main(int(sys.argv[1])), "us")
EOF
}

node_job() {
    needs node
    cat >sim.js <<'EOF'
class Town {
    find(people, id) {
        return people.find((person) => person.id === id);
    }
}
function gossip(n) {
    const town = new Town();
    const people = Array.from({ length: n }, (_, id) => ({ id }));
    for (let id = 0; id < n; id++) town.find(people, id);
}
gossip(Number(process.argv[2]));
EOF
}

java_job() {
    needs javac
    cat >Sim.java <<'EOF'
import java.util.*;
import java.util.stream.*;
public class Sim {
    static class Road {
        static long tolls(List<Integer> cars) {
            return cars.stream().filter(car -> cars.contains(car)).count();
        }
    }
    public static void main(String[] a) {
        System.out.println(Road.tolls(IntStream.range(0, Integer.parseInt(a[0])).boxed().toList()));
    }
}
EOF
    javac Sim.java
}

@test "Python is found behind a script and a venv, and its methods are told apart" {
    python_job
    python3 -m venv --without-pip env || skip "python3 has no venv"
    printf '%s\n' '#!/bin/bash' 'for ((i = 0; i < 100000; i++)); do :; done' 'env/bin/python sim.py "$@"' 'echo done' >run.sh
    chmod +x run.sh
    why -- ./run.sh '{n}'
    leads python Wolf.step
    json '.sweeps[0].lead_function | .path[-2:] == ["main", "Wolf.step"] and .routine == "list.count"
        and (.file | endswith("sim.py"))'
    json 'any(.sweeps[0].functions[]; .name == "Grass.step")'
}

@test "a program that is only called python, or that Python only launches, is counted" {
    needs python3
    needs valgrind
    cc -O1 -g -x c - -o sim <<<'int atoi(char *); int main(int c, char **v) { for (volatile int i = atoi(v[1]); i--;); }'
    size=1 why -- ./sim '{n}' python3 sim.py
    json '.profiler == "callgrind"'
    printf '%s\n' '[target]' "command = python3 -S -c 'import os; os.system(\"./sim {n}\")'" '[sweep a]' \
        'n = 1, 300M' '[profile]' 'time = 1ms' >job.ini
    run simsweep why job.ini --no-plots -o out
    jq -e '[.. | .profiler? // empty] | length == 1 and .[0] != "python"' out/*.json
}

@test "the Python example needs no script of its own" {
    needs python3
    cp -r "$ROOT/configs/python" .
    sed -i 's/^n = .*/n = 16k/; /^points/d' python/herd.ini
    run -0 --separate-stderr simsweep why python/herd.ini --json --no-plots -r 1
    json 'any(.sweeps[0].functions[]; .name == "cull" and .routine == "list.remove")'
}

@test "Python's threads and pools are profiled, and waiting for them is not" {
    python_job
    for pool in 'multiprocessing.Pool(2)' 'concurrent.futures.ThreadPoolExecutor(1)'; do
        printf '%s\n' 'import concurrent.futures, multiprocessing, sys, sim' 'if __name__ == "__main__":' \
            "    with $pool as pool: list(pool.map(sim.main, [int(sys.argv[1])] * 2))" >pool.py
        why -- python3 pool.py '{n}'
        leads python Wolf.step
    done
}

@test "the job keeps its PYTHONPATH and sitecustomize, and works with ticks, seeds and setup" {
    python_job
    mkdir lib
    mv sim.py lib
    echo 'import builtins; builtins.customised = True' >lib/sitecustomize.py
    echo 'import sim; assert customised; sim.main(int(open("n").read())); print("step took 5 us")' >main.py
    config <<'EOF'
[target]
setup = echo {n} >n
command = python3 {here}/main.py {seed}
repeated = ticks
[env]
PYTHONPATH = {here}/lib
[timers]
step = step took (\S+ us)
[sweep a]
n = 3000
EOF
    run -0 --separate-stderr simsweep why job.ini --json --no-plots -r 1
    leads python Wolf.step
}

@test "counts that are lost fail the sample" {
    python_job
    run -3 simsweep why -n 100 --no-plots -- python3 -I sim.py '{n}'
    said "no process loaded the profiler"
    printf '%s\n' 'import os, signal, sim' 'if os.fork() == 0:' '    sim.main(100)' \
        '    "SIMSWEEP_STACKS" in os.environ and os.kill(os.getpid(), signal.SIGKILL)' 'else:' '    os.wait()' >kill.py
    run -3 simsweep why -n 100 --no-plots --ok-status 137 -- python3 kill.py '{n}'
    said "before it could write its counts"
}

@test "Node names a method that was inlined, and keeps the job's NODE_OPTIONS" {
    node_job
    echo 'require("fs").writeFileSync("kept" + Boolean(process.env.SIMSWEEP_STACKS), "")' >first.js
    NODE_OPTIONS='--require ./first.js' size=20000 why -- sh -c 'node sim.js {n}; true'
    leads node Town.find
    json '.sweeps[0].lead_function.line == 3 and all(.sweeps[0].functions[]; .name != "(garbage collector)")'
    [[ -e kepttrue ]]
}

@test "the JVM charges a lambda and the JDK to the method that they serve" {
    java_job
    size=20000 why -o 'a folder' -- java Sim '{n}'
    # Whether its growth is sure enough to lead with depends on the samples that the JVM happens to take.
    json '.profiler == "java"'
    json '.sweeps[0].functions[0] | .name == "Sim.Road.tolls" and .file == "Sim.java" and .line == 6 and .path[0] == "Sim.main"'
}

@test "the JVM charges the copying of arrays, which its sampler cannot see" {
    needs javac
    cat >Line.java <<'EOF'
public class Line {
    static void serve(long[] line) {
        for (int i = 0; i < 200; i++) System.arraycopy(line, 1, line, 0, line.length - 1);
    }
    public static void main(String[] a) {
        serve(new long[Integer.parseInt(a[0])]);
    }
}
EOF
    javac Line.java
    size=10M why -- java Line '{n}'
    json '.sweeps[0].functions[0] | .name == "Line.serve" and .line == 3 and .path == ["Line.main", "Line.serve"]'
}

@test "a dataclass's methods and nested comprehensions are part of the function that uses them" {
    needs python3
    cat >sim.py <<'EOF'
import dataclasses, sys
@dataclasses.dataclass
class Agent:
    id: int
def cull(agents):
    return sum(sum(1 for _ in agents) + agents.index(agent) for agent in agents)
cull([Agent(i) for i in range(int(sys.argv[1]))])
EOF
    size=1000 why -- python3 sim.py '{n}'
    leads python cull
    json '[.sweeps[0].functions[].name | select(test("genexpr|__eq__"))] == []'
}

@test "Go is counted, and its runtime is charged to the caller" {
    needs go
    needs valgrind
    go build -o sim "$ROOT"/sweep/bench/languages/go/*.go
    size=500 why -- ./sim 2 '{n}' flawed 1
    leads callgrind main.describe
}

@test "with names the profiler, and one that the job does not run on fails" {
    python_job
    why --with python -- python3 sim.py '{n}'
    leads python Wolf.step
    for profiler in java node; do
        run -3 simsweep why -n 1 --no-plots --with $profiler -- python3 sim.py '{n}'
        said "the profiler from"
    done
}

@test "a counted gate refuses a runtime with a JIT before it counts anything" {
    node_job
    java_job
    needs valgrind
    for command in 'node sim.js' 'java Sim'; do
        printf '%s\n' '[target]' "command = $command {n}" '[budget]' 'max_exponent = 1.3' 'range = 10..160' \
            '[measure]' 'metric = instructions' >job.ini
        rm -rf out
        run -2 simsweep gate job.ini --no-plots -o out
        said "cannot be counted"
        run ! count_samples out
    done
}

@test "a C++ function that starts with code from a header is still the user's" {
    needs g++
    needs valgrind
    cat >sim.cpp <<'EOF'
#include <cstdlib>
#include <vector>
[[gnu::noipa]] long pairs(const std::vector<int> &all) {
    long found = 0;
    for (std::size_t i = 0; i < all.size(); i++)
        for (std::size_t j = 0; j < i; j++) found += all[i] == all[j];
    return found;
}
int main(int, char **words) { return pairs(std::vector<int>(std::atoi(words[1]))) == 0; }
EOF
    g++ -O2 -g sim.cpp -o sim
    why -- ./sim '{n}'
    leads callgrind pairs
    json '.sweeps[0].lead_function.file | endswith("sim.cpp")'
}
