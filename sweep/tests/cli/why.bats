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

@test "why names a library routine by its caller, shows no time, and report gives the same answer" {
    build_job 1
    run -0 --separate-stderr simsweep why -n 500,1k,2k,4k --at 10M -o out --markdown out.md \
        --benchmark-json benchmark.json --extrap extrap.jsonl -- ./job '{n}' 1 0.02
    [[ ${lines[0]} == *", from find_unit (why_job.c:"*") grows as n^2.0"* && ${#lines[@]} -le 24 ]]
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
    json '.sweeps[0].functions[0] | .caller == "find_unit" and .object == "libc.so.6" and .share < 0.03 and .share_at > 0.5'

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
    json ".sweeps[1].functions[] | select(.name == \"step\") | .points[-1].instructions == $with_child"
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
    folded_config <<<$'time = 30s\n[sweep a]\nn = 1000, 2000, 4000'
    sed -i 's/true {n}/[ {n} -le 2000 ] || sleep 100/' job.ini
    run -0 --separate-stderr simsweep why job.ini --json --no-plots -r 1
    json '[.sweeps[0].points[].n] == [125, 250, 500, 1000, 2000] and (.notes[0] | contains("too slow"))'
    folded_config <<<$'[budget]\nmax_exponent = 1.2\nrange = 1k, 2k, 4k, 8k'
    run -0 --separate-stderr simsweep why job.ini --json --no-plots -r 1
    json '[.sweeps[0].points[].n] == [1000, 2000, 4000, 8000]'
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
