#!/usr/bin/env bats
load common

compile_faulty() {
    cc -shared -fPIC -D_GNU_SOURCE -I"$ROOT/sweep/include" "$ROOT/sweep/tests/plugins/faulty.c" "$@"
}

setup_file() {
    compile_faulty -o "$BATS_FILE_TMPDIR/faulty.so"
}

# Sweeps sizes 10, 100 and 1000, of which the second has the fault, and expects that exit status.
sweep_with() {
    config <<END
[target]
plugin = $BATS_FILE_TMPDIR/faulty.so
timeout = ${TIMEOUT:-60s}
[budget]
time = ${BUDGET:-1h}
[measure]
repetitions = 2
ticks = 6
[sweep a]
n = ${SIZES:-10, 100, 1000}
size = n
fault = $2
${3:-}
END
    rm -rf out
    run "-$1" --separate-stderr simsweep run job.ini --json --out out --no-plots
}

@test "a newcomer gets from init to per-system curves, in C and in C++" {
    run -0 simsweep init --plugin mine
    local line
    line=$(grep '^  cc ' <<<"$output")
    sed -i 's/^n = 100..4k/n = 10..200/' mine.ini
    for compiler in cc 'c++ -x c++'; do
        eval "${line/cc/$compiler -Wall -Wextra -Werror}"
        run -0 --separate-stderr simsweep run mine.ini --json -r 2 --no-plots
        json '.sweeps[0] | [.systems[].name] == ["drift", "count_pairs"] and (.systems[1].points | length) == 7'
    done
}

@test "describe lists parameters, systems and probes" {
    run -0 simsweep describe ecosystem
    said foragers
    said "binned, adaptive, brute"
    said next_event
    said density
    run -0 simsweep describe --json "$BATS_FILE_TMPDIR/faulty.so"
    json '[.systems[].name] == ["count", "misbehave"] and .parameters[1].words[1] == "crash" and .parameters[2].role == "threads"'
    run -2 simsweep describe ecosytem
    said "did you mean 'ecosystem'"
}

@test "every window has the same length, and a plug-in gets a CPU for each thread" {
    sweep_with 0 none
    json 'all(.sweeps[0].points[]; .probes.window == 6 and .probes.cpus == 1 and .min_s > 0)'
    [ "$(nproc)" -ge 2 ] || skip "only one CPU is allowed"
    sweep_with 0 none 'threads = 2'
    json 'all(.sweeps[0].points[]; .probes.cpus == 2)'
}

@test "a plug-in stays inside the user's CPU mask" {
    sweep_with 0 none
    mapfile -t cpus < <(grep Cpus_allowed_list /proc/self/status | grep -o '[0-9]\+')
    for cpu in "${cpus[@]}"; do
        run -0 --separate-stderr taskset -c "$cpu" simsweep run job.ini --json --no-plots
        json "all(.sweeps[0].points[]; .probes.cpu == $cpu)"
    done
}

@test "a sample is the mean tick, and the time goes to the right system" {
    SIZES="10, 100" sweep_with 0 sleep
    json '.sweeps[0] | .points[1].min_s >= 0.005 and .points[1].worst_tick_s >= .points[1].min_s and .systems[1].points[1].min_s >= 0.005'
}

@test "a crash, an exit or a refusal costs its point and names the system" {
    sweep_with 3 crash
    verdicts "under failed under"
    said "in its system misbehave, was killed by signal 6"
    sweep_with 3 exit
    verdicts "under failed under"
    said "called exit"
    sweep_with 3 refuse
    said "in its system misbehave, returned 1"
    said '"noise"'
}

@test "running out of memory ends the sweep's growth" {
    sweep_with 3 no_memory
    verdicts "under failed skipped"
    said "in create, ran out of memory"
}

@test "a hang in a tick is over budget, and one in create says nothing of the budget" {
    TIMEOUT=2s BUDGET=50ms sweep_with 0 hang
    verdicts "under over skipped"
    said "in its system misbehave, was still running"
    TIMEOUT=2s BUDGET=50ms sweep_with 3 hang_in_create
    verdicts "under failed skipped"
}

@test "repetitions that do different work are an error" {
    sweep_with 3 unseeded
    verdicts "under failed under"
    said "two repetitions ended in different states"
    sweep_with 3 bad_reset
    said "reset must restore"
}

@test "a plug-in that prints and sets a German locale spoils no output" {
    localedef -i de_DE -f UTF-8 "$PWD/de_DE.UTF-8"
    [ "$(LOCPATH=$PWD LC_ALL=de_DE.UTF-8 /usr/bin/printf %.1f 1)" = 1,0 ]
    SIZES="10, 100" sweep_with 0 print
    # glibc's newlocale leaks its copy of LOCPATH.
    run -0 --separate-stderr env ASAN_OPTIONS=detect_leaks=0 LOCPATH="$PWD" LC_ALL=de_DE.UTF-8 \
        simsweep run job.ini --json --out german
    verdicts "under under"
    awk -F, 'NR == 1 { columns = NF } NF != columns { exit 1 }' german/samples.csv
    run ! grep -Eq '>[^<]*[0-9],[0-9]{1,2} [mnu]?s' german/overview.svg
}

@test "a wrong ABI version, a missing file and a plain library are each explained" {
    compile_faulty -DABI_MAJOR=99 -o future.so
    run -3 simsweep describe ./future.so
    said "built for ABI version 99"
    run -3 simsweep describe ./absent.so
    said "cannot find the plug-in"
    cc -shared -fPIC -x c - -o plain.so <<<'int answer;'
    run -3 simsweep describe plain.so
    said "does not export simsweep_describe"
}
