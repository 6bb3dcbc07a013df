#!/usr/bin/env bats
# why, and metric = instructions. Counts are exact, so these may assert on them.
load common

# Builds the benchmark's program as ./job, with its quadratic behind strcmp (1), in a child (2) or on threads (3).
build_job() {
    needs valgrind
    cc -O1 -g -DWORK=1 -DHIDING="$1" "$ROOT/sweep/bench/why_job.c" -pthread -o job
}

# A job whose own profiler says that step is linear and find is quadratic. Further sections come from stdin.
folded_config() {
    cat >profiler.awk <<'EOF'
BEGIN { print "main;step", 1e6 * n > file; print "main;step;find (<b>.py:7)", n * n > file }
EOF
    {
        printf '%s\n' '[target]' 'command = true {n}' '[profile]' \
            'command = awk -v n={n} -v file={profile} -f profiler.awk'
        cat
    } >job.ini
}

shows_no_time() {
    run ! grep -E '[0-9] (ns|us|ms|s)\b' "$@"
}

@test "why charges a library routine to its caller, shows no time, and report gives the same answer" {
    build_job 1
    run -0 --separate-stderr simsweep why -n 500,1k,2k,4k --at 10M -o out --markdown out.md \
        --benchmark-json benchmark.json --extrap extrap.jsonl -- ./job '{n}' 1 0.02
    [[ ${lines[0]} == "find_unit (why_job.c:"*") grows as n^2.0"* && ${#lines[@]} -le 24 ]]
    local screen=$output
    echo "$screen" >screen
    shows_no_time screen out.md out/report.html
    grep -q 'instructions per run' out/report.html
    jq -e 'all(.unit == "instructions")' benchmark.json
    jq -es 'all(.metric == "instructions")' extrap.jsonl
    run -0 --separate-stderr simsweep report out
    [[ $output == "$screen" ]]
    run -0 --separate-stderr simsweep report out --json --budget 1ns
    json '[.sweeps[] | .. | objects | to_entries[] | select(.key | test("_s$|^seconds$")) | .value] | all(. == null)'
    json '.sweeps[0] | .ceiling == null and all(.points[]; .verdict == null and .instructions > 0)'
    json '.sweeps[0].functions[0] | .name == "find_unit" and .path[-2] == .caller and .object == "job" and .share < 0.03 and .share_at > 0.5'

    echo '[]' >out/profiles/2.json
    run -2 simsweep report out
    said "profiles/2.json: its functions add up to 0"
}

@test "a gate times its budget, counts its exponent, and names the function in a child process" {
    build_job 2
    printf '%s\n' '[target]' 'command = ./job {n} 1 0.03' '[measure]' 'metric = instructions' \
        '[budget]' 'time = 1min' 'at = 4k' 'max_exponent = 1.3' 'range = 500,1k,2k,4k' >job.ini
    run -1 --separate-stderr simsweep gate job.ini --json --no-plots
    json '[.gate.claims[] | .verdict, .metric] == ["under", "time", "over", "instructions"]'
    json '.gate.reason | contains("find_pairs")'
    local with_child
    with_child=$(jq '.sweeps[1].functions[] | select(.name == "step") | .points[-1].instructions' <<<"$output")

    sed -i 's/ 0.03$/ 0/' job.ini
    cc -O1 -DWORK=1 -DHIDING=3 "$ROOT/sweep/bench/why_job.c" -pthread -o job
    run -0 --separate-stderr simsweep gate job.ini --json --no-plots --strict
    json ".sweeps[1].functions[] | select(.name == \"step\") | .points[-1].instructions / $with_child | . > 0.99 and . < 1.01"
}

@test "a stripped program gets object and offset, and how to get names" {
    build_job 3
    strip job
    run -0 simsweep why -n 500,1k,2k,4k --no-plots -- ./job '{n}' 1 0.1
    [[ ${lines[*]} =~ job\+0x[0-9a-f]+\ grows\ as\ n\^2 ]]
    said "job is stripped"
}

@test "a run of counts resumes, and sizes that write the same file do not run side by side" {
    needs valgrind
    config <<'EOF'
[target]
command = echo {n} > size; read -r n < size; i=0; while [ $i -lt 300 ]; do i=$((i + 1)); done; read -r n < size; [ $n = {n} ]
[sweep shared]
n = 1, 2, 3
[measure]
metric = instructions
EOF
    run -0 simsweep run job.ini -o out --no-plots
    sed -i '$d' out/samples.csv
    run -0 --separate-stderr simsweep run --resume out --json --no-plots
    json '.complete and [.sweeps[0].points[].samples] == [1, 1, 1]'
}

@test "nor do sizes that overwrite a file in a subfolder, which the command does not name" {
    needs valgrind
    mkdir state && touch state/size
    cat >job <<'EOF'
echo "$1" >state/size
sleep 0.3
read -r n <state/size
[ "$n" = "$1" ]
EOF
    printf '%s\n' '[target]' 'command = sh job {n}' '[sweep a]' 'n = 1, 2, 3' '[measure]' 'metric = instructions' '[profile]' 'jobs = 2' >job.ini
    run -0 --separate-stderr simsweep run job.ini --json --no-plots
    json '[.sweeps[0].points[].samples] == [1, 1, 1]'
}

@test "of a plug-in only the timed window is counted, for each tick" {
    needs valgrind
    [[ -z ${SANITIZE:-} ]] || skip "valgrind cannot run a sanitized program"
    config <<'EOF'
[target]
plugin = ecosystem
[production]
foragers = 0.4 * n
targets = 0.6 * n
[sweep one]
n = 1k
ticks = 1
[sweep four]
n = 1k
ticks = 4
[measure]
metric = instructions
EOF
    run -0 --separate-stderr simsweep run job.ini --json --no-plots
    json '[.sweeps[].points[0].instructions] | .[1] / .[0] | . > 0.6 and . < 1.3'
    json '[.sweeps[0].functions[].name] | length > 3 and all(test("populate|create|dlopen") | not)'
}

@test "a command's own timers and ticks play no part in its counts" {
    needs valgrind
    printf '%s\n' '[target]' 'command = /bin/echo {n} tick 1' 'repeated = ticks' 'clock = tick' '[timers]' \
        'tick = tick (\S+)' '[sweep a]' 'n = 1' '[measure]' 'metric = instructions' >job.ini
    run -0 simsweep run job.ini --no-plots
    said "instructions per run"
}

@test "a count sets the variables that steady it, unless the config does" {
    needs valgrind
    printf '%s\n' '[target]' 'command = /usr/bin/printenv PYTHONHASHSEED GOGC >{here}/seen-{n}' '[env]' \
        'PYTHONHASHSEED = 7' '[sweep a]' 'n = 1' '[measure]' 'metric = instructions' >job.ini
    run -0 simsweep run job.ini --no-plots
    [ "$(cat seen-1)" = $'7\noff' ]
}

@test "an illegal instruction, and a missing valgrind, are explained" {
    needs valgrind
    [[ $(uname -m) == x86_64 ]] || skip "the instruction is x86's"
    cc -x c - -o job <<<'int main(void) { __asm__(".byte 0x62, 0xf1, 0x7d, 0x48, 0xef, 0xc0"); }'
    printf '%s\n' '[target]' 'command = ./job {n}' '[sweep a]' 'n = 1' '[measure]' 'metric = instructions' >job.ini
    run -3 simsweep run job.ini --no-plots
    said "-march=native"
    run -3 env PATH=/nowhere "$BUILD/simsweep" why job.ini -o never
    said "apt install valgrind"
    [[ ! -e never/report.html ]]
}

@test "debug information that valgrind cannot read is explained, and the advice works" {
    needs valgrind
    needs clang
    echo 'int other(void) { return 0; }' >other.c
    echo 'int other(void); int main(void) { return other(); }' >main.c
    clang -gdwarf-5 main.c other.c -o job
    if valgrind -q --tool=none ./job 2>/dev/null; then skip "this valgrind reads clang's DWARF 5"; fi
    printf '%s\n' '[target]' 'command = ./job {n}' '[sweep a]' 'n = 1' '[measure]' 'metric = instructions' >job.ini
    run -3 simsweep run job.ini --no-plots
    said "-gdwarf-4"
    clang -gdwarf-4 main.c other.c -o job
    run -0 simsweep run job.ini --no-plots
}

@test "perf's samples are added up, and a perf that is forbidden says what to change" {
    mkdir refusing
    printf '#!/bin/sh\necho "Access to performance monitoring is limited" >&2\nexit 255\n' >refusing/perf
    chmod +x refusing/perf
    run -3 env PATH="$PWD/refusing:$PATH" simsweep why --with perf -n 1..9 -- true '{n}'
    said "perf_event_paranoid"

    perf record -q -N -B --no-bpf-event -e cpu-clock:u -o trial.data true 2>/dev/null || skip "perf may not sample here"
    cc -O1 -DWORK=1 -DHIDING=2 "$ROOT/sweep/bench/why_job.c" -pthread -o job
    run -0 --separate-stderr simsweep why --with perf -r 2 -n 1k,2k,4k,8k --json --no-plots -- ./job '{n}' 1 1
    json '.profiler == "perf" and any(.sweeps[0].functions[]; .name == "find_pairs" and .points[-1].error > 0)'
}

@test "the user's own profiler gives folded stacks, and the answer carries the axis warning" {
    folded_config <<<$'[production]\nk = n\n[budget]\nat = 10M\n[sweep a]\nn = 1k..16k\nk = 5'
    sed -i 's/true {n}/true {n} {k}/' job.ini
    run -0 --separate-stderr simsweep why job.ini --json -o out
    json '.sweeps[0].functions[0] | [.name, .caller, .file, .line, .exponent.value] == ["find", "step", "<b>.py", 7, 2]'
    json '.sweeps[0].functions[0].overtakes_n | . > 9e5 and . < 1.1e6'
    said "wrong axis"
    grep -q 'wrong axis' out/report.html
    run ! grep -q '<b>' out/report.html
    run -2 simsweep run --resume out
}

@test "a damaged or missing profile fails its size, and a bad [profile] is refused" {
    folded_config <<<$'[sweep a]\nn = 1k..16k'
    echo 'BEGIN { print "main;step" > file }' >profiler.awk
    run -3 simsweep why job.ini --no-plots
    said "{profile}:1: found 'main;step'"
    echo 'BEGIN {}' >profiler.awk
    run -3 simsweep why job.ini --no-plots
    said "wrote nothing to {profile}"
    sed -i 's/{profile}/out/' job.ini
    run -2 simsweep why job.ini
    said "job.ini:4: found no {profile}"
    run -2 simsweep why job.ini --with callgrnd
    said "did you mean 'callgrind'?"
}

@test "why leaves out slow sizes, adds smaller ones, and takes a gate's config" {
    folded_config <<<$'time = 6s\n[sweep a]\nn = 1000, 2000, 4000'
    sed -i 's/^command = awk/command = [ {n} -le 2000 ] || sleep 100; awk/' job.ini
    run -0 --separate-stderr simsweep why job.ini --json --no-plots -r 1
    json '[.sweeps[0].points[].n] == [125, 250, 500, 1000, 2000] and (.notes[0] | contains("too slow"))'
    folded_config <<<$'[budget]\nmax_exponent = 1.2\nrange = 1k, 2k, 4k, 8k'
    run -0 --separate-stderr simsweep why job.ini --json --no-plots -r 1
    json '[.sweeps[0].points[].n] == [1000, 2000, 4000, 8000]'
}

@test "exact counts from the user's profiler show a quadratic under a linear term" {
    folded_config <<<$'[sweep a]\nn = 1k..16k\n[budget]\nat = 1M'
    printf '%s\n' 'BEGIN { printf "main;step %d\n", 1000 * n + n * n / 1000 > file }' >profiler.awk
    run -0 simsweep why job.ini --no-plots
    [[ $output == *"step grows as n^2.0"* ]]
    printf '%s\n' 'BEGIN { printf "main;step %d\n", 1000 * n > file }' >profiler.awk
    run -0 simsweep why job.ini --no-plots
    said "Nothing that matters"
}

@test "the page opens with flame graphs, also for a comparison, and the stacks are exported" {
    folded_config <<<$'[sweep a]\nn = 1k, 2k, 4k, 8k, 16k\n[budget]\nat = 1M'
    run -0 simsweep why job.ini --no-plots -o steep
    [[ $(grep -A1 'class="headline' steep/report.html) == *'<div class="flames">' ]]
    grep -A1 'width="50.00%".*<title>find$' steep/report.html | grep -q '50% at n = 1M; growth: n^2.0.*>n^2.0 find<'
    grep -q 'width="1.57%".*<title>find$' steep/report.html
    [[ $(<steep/profiles/measured.folded) == $'main;step 16000000000\nmain;step;find 256000000' ]]
    grep -Eq '^main;step;find (99|100)[0-9]{10}$' steep/profiles/predicted.folded
    sed -i 's/n \* n/n/' profiler.awk
    run -0 simsweep why job.ini --no-plots -o flat
    run ! grep -q 'n^2.0' flat/report.html
    run -0 simsweep compare flat steep --no-plots -o both
    [[ $(grep -c '<figcaption>[AB]. Predicted at n = 1M' both/comparison.html) == 2 ]]
}

@test "perf samples for an ordinary user" {
    needs setpriv
    local home as_user=()
    ((EUID > 0)) || as_user=(setpriv --reuid 65534 --regid 65534 --clear-groups)
    "${as_user[@]}" perf record -q -N -B --no-bpf-event -e cpu-clock:u -o - true >/dev/null 2>&1 || skip "perf may not sample here"
    home=$(mktemp -d)
    cp -r "$BUILD/simsweep" "$BUILD/lib" "$home"
    chmod 777 "$home"
    run --separate-stderr "${as_user[@]}" env -C "$home" HOME="$home" ./simsweep why --with perf -n 1,2,4 --at 4 -r 1 --json --no-plots -- \
        awk 'BEGIN { for (i = 0; i < 300000 * {n}; i++) sum += i }'
    rm -rf "$home"
    ((status == 0))
    json '.sweeps[0].points[-1].profile_count > 0'
}

@test "a job that is too slow to count is sampled, unless callgrind was asked for" {
    needs valgrind
    perf record -q -N -B --no-bpf-event -e cpu-clock:u -o trial.data true 2>/dev/null || skip "perf may not sample here"
    cc -x c - -o job <<'EOF'
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int main(void) {
    if (getenv("LD_PRELOAD") && strstr(getenv("LD_PRELOAD"), "vgpreload")) pause();
    for (volatile int i = 0; i < 3000000; i++) continue;
}
EOF
    printf '%s\n' '[target]' 'command = ./job {n}' '[sweep a]' 'n = 1, 2' '[budget]' 'at = 2' '[measure]' 'repetitions = 1' '[profile]' 'time = 15s' >job.ini
    run -0 --separate-stderr simsweep why job.ini --json --no-plots
    json '.profiler == "perf" and any(.notes[]; contains("too slow to count"))'
    sed -i 's/15s/1s/' job.ini
    run -2 simsweep why job.ini --with callgrind --no-plots
    said "is quick enough to profile"
}

@test "the foraging example gets its answer, and its warning" {
    needs valgrind
    [[ -z ${SANITIZE:-} ]] || skip "valgrind cannot run a sanitized program"
    { sed 's/^n = .*/n = 5k..40k/; s/^points = .*/points = 4/' "$ROOT/configs/foraging.ini" && printf '[profile]\ntime = 10min\n'; } >job.ini
    run -0 --separate-stderr simsweep why job.ini --at 40k --json --no-plots
    json '.sweeps[0].lead_function | (.name | startswith("scan_strip")) and .exponent.low > 1.25'
    json '.sweeps[1].lead_function.exponent.value < 1.25'
    said "wrong axis"
}

@test "a job that crashes fails its size, though its profiler exits with 0" {
    folded_config <<<$'[sweep a]\nn = 500, 1k, 2k, 4k'
    sed -i 's/true {n}/[ {n} -le 2000 ]/' job.ini
    run -3 simsweep why job.ini --no-plots
    sed -i 's/-le 2000/-le 4000/' job.ini
    run -0 simsweep why job.ini --no-plots
}

@test "a sweep on the wrong axis is profiled only as far as its warning needs" {
    folded_config <<<$'[production]\nk = n\n[sweep right]\nn = 1k, 2k, 4k, 8k, 16k\n[sweep held]\nn = 1k, 2k, 4k, 8k, 16k\nk = 5'
    sed -i 's/true {n}/true {n} {k}/' job.ini
    run -0 --separate-stderr simsweep why job.ini --json --no-plots
    json '[.sweeps[].points | length] == [5, 3]'
    said "wrong axis"
}

@test "one that is too slow at every size is left out, and production's answer stands" {
    folded_config <<<$'time = 10s\n[production]\nk = n\n[sweep held]\nn = 1k, 2k\nk = 5\nextra = 1\n[sweep right]\nn = 1k, 2k, 4k, 8k, 16k'
    sed -i 's/true {n}/true {n} {k}/; s/^command = awk/command = [ {k} != 5 ] || sleep 100; awk/' job.ini
    run -0 --separate-stderr simsweep why job.ini --json --no-plots -o out
    local answer='[.sweeps[].name] == ["right"] and any(.notes[]; contains("held") and contains("wrong axis"))'
    json "$answer"
    run -0 --separate-stderr simsweep report out --json
    json "$answer"
    run -0 simsweep report out
    said "grows as n^2"
    run ! said "incomplete"
}

@test "Ctrl-C reports the sizes that were profiled" {
    folded_config <<<$'time = 10min\n[sweep a]\nn = 1k, 2k, 4k, 8k, 16k'
    sed -i 's/^command = awk/command = [ {n} -le 8000 ] || { touch {here}\/waiting; sleep 100; }; awk/' job.ini
    env --default-signal=INT "$BUILD/simsweep" why job.ini --no-plots >screen 2>&1 &
    local driver=$!
    until [[ -e waiting ]]; do kill -0 $driver && sleep 0.05; done
    kill -INT $driver
    wait $driver || true
    grep -q 'find .* grows as n^2' screen
    grep -q interrupted screen
}

@test "counts survive exec and fexecve, and a killed worker fails its sample" {
    needs valgrind
    cat >job.c <<'EOF'
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
extern char **environ;
static volatile long sum;
static void pairs(long n) { for (long i = 0; i < n * n; i++) sum++; }
int main(int count, char **words) {
    char *again[] = {words[0], NULL};
    int ready[2];
    if (count == 1) return fork() ? wait(NULL) < 0 : 0;
    if (*words[2] == 'e' || *words[2] == 'f') pairs(atol(words[1]));
    if (*words[2] == 'e') execv(*again, again);
    if (*words[2] == 'f') fexecve(open(*again, O_RDONLY), again, environ);
    if (pipe(ready)) return 1;
    const pid_t worker = fork();
    if (!worker) return pairs(atol(words[1])), write(ready[1], "", 1) + pause();
    return read(ready[0], words[1], 1) < 1 || kill(worker, *words[2] == 'k' ? SIGKILL : SIGTERM) || wait(NULL) < 0;
}
EOF
    cc job.c -o job
    for how in exec fexecve term kill; do
        printf '%s\n' '[target]' "command = ./job {n} $how" '[sweep a]' 'n = 300' '[measure]' 'metric = instructions' >$how.ini
    done
    for how in exec fexecve term; do
        run -0 --separate-stderr simsweep run $how.ini --json --no-plots
        json 'any(.sweeps[0].functions[]; .name == "pairs" and .points[0].instructions > 90000)'
    done
    run -3 simsweep run kill.ini --no-plots
    said "its counts were lost"
}

@test "a sort inside a loop is charged to the user's frame, with the path to it" {
    needs valgrind
    needs g++
    cat >job.cpp <<'EOF'
#include <algorithm>
#include <cstdlib>
#include <vector>
struct Queue {
    std::vector<int> items;
    __attribute__((noinline)) void order() { std::sort(items.begin(), items.end()); }
};
int main(int, char **words) {
    Queue queue;
    for (int i = 0, n = std::atoi(words[1]); i < n; i++) {
        queue.items.push_back(i * 7919 % 1009);
        if (*words[2] == 'y' || i + 1 == n) queue.order();
    }
}
EOF
    g++ -O2 -g job.cpp -o job
    run -0 --separate-stderr simsweep why -n 100,200,400,800 --json --no-plots -- ./job '{n}' yes
    json '.sweeps[0].lead_function | .path == ["main", "Queue::order"] and .line == 6 and .exponent.value > 1.8'
    run -0 --separate-stderr simsweep why -n 100,200,400,800 --json --no-plots -- ./job '{n}' no
    json '.sweeps[0].exponent.low < 1.25'
}

@test "run suggests why for steep growth and for a long reach, and not otherwise" {
    pretend_config 2 <<<$'[sweep a]\nn = 1..64'
    run -0 simsweep run job.ini --no-plots -r 1
    said "faster than n: simsweep why job.ini"
    pretend_config 1 <<<$'[sweep a]\nn = 1..64'
    run -0 simsweep run job.ini --no-plots -r 1 --at 10k
    said "too small to time: simsweep why job.ini --at 10k"
    run -0 simsweep run job.ini --no-plots -r 1
    run ! said "simsweep why"
}

@test "the why command that run suggests for a range with no top is one that why takes" {
    run -0 --separate-stderr simsweep run -n 1.. --budget 200ms --at 1M --no-plots -r 1 -- \
        awk 'BEGIN { for (i = 0; i < 5000 * {n}; i++) sum += i }'
    local hint
    hint=$(sed -n 's/.*: simsweep why //p' <<<"${stderr:?}")
    [[ $hint == "-n 1.."[0-9]* ]]
    eval "simsweep check $hint"
}

@test "run says which system drives the growth, when that is not the binding one" {
    config <<'EOF'
[target]
command = awk 'BEGIN { print "a", {n} / 1e3, "b", {n} ^ 2 / 2e5, "all", {n} / 1e3 + {n} ^ 2 / 2e5 }'
clock = all
cpu_timers = all, a, b
[timers]
a = a (\S+)
b = b (\S+)
all = all (\S+)
[budget]
time = 30ms
[sweep s]
n = 1..64
EOF
    run -0 --separate-stderr simsweep run job.ini --json --no-plots -r 1
    json '.sweeps[0] | .binding_system == "a" and .driving_system == "b"'
    sed -i 's/ ^ 2 / /g' job.ini
    run -0 --separate-stderr simsweep run job.ini --json --no-plots -r 1
    json '.sweeps[0].driving_system == null'
}
