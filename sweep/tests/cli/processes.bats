#!/usr/bin/env bats
# What is measured of a job's processes, on this kernel and on plainer ones.
load common

setup_file() {
    cc -D_GNU_SOURCE "$ROOT/sweep/tests/programs/hog.c" -o "$BATS_FILE_TMPDIR/hog"
    cc -D_GNU_SOURCE -U_FORTIFY_SOURCE -shared -fPIC "$ROOT/sweep/tests/programs/hide.c" -o "$BATS_FILE_TMPDIR/hide.so"
    export PATH="$BATS_FILE_TMPDIR:$PATH"
}

# Runs simsweep as on a kernel whose /proc lacks that file.
without() {
    HIDDEN=$1 LD_PRELOAD=$BATS_FILE_TMPDIR/hide.so ASAN_OPTIONS="${ASAN_OPTIONS:-}:verify_asan_link_order=0" \
        simsweep "${@:2}"
}

# A job with n = 40 and a claim on memory.
memory_config() {
    printf '[target]\ncommand = %s\n[budget]\nat = 40\nmemory = %s\n' "$1" "$2" >job.ini
}

peak_is() {
    json ".gate.claims[0].measured.value | . >= $1 * 1e6 and . < ($1 + ${2:-15}) * 1e6"
}

@test "the memory of live children adds up" {
    memory_config 'hog own 4 {n}' 1GB
    run -0 --separate-stderr simsweep gate job.ini -r 1 --json
    peak_is 160
    memory_config 'hog copied 3 {n}' 1GB
    run -0 --separate-stderr simsweep gate job.ini -r 1 --json
    peak_is 160
}

@test "pages that they share count once, and children that take turns do not add up" {
    for command in 'hog inherited 4 {n}' 'hog shared 4 {n}' 'hog own 1 {n} && hog own 1 {n}'; do
        memory_config "$command" 60MB
        run -0 --separate-stderr simsweep gate job.ini -r 1 --json
        peak_is 40
    done
}

@test "the memory of MPI ranks adds up" {
    needs mpirun
    export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
    memory_config 'mpirun -n 2 hog own 2 {n}' 140MB
    run -1 --separate-stderr simsweep gate job.ini -r 1 --json
    memory_config 'mpirun -n 1 hog own 2 {n}' 140MB
    run -0 --separate-stderr simsweep gate job.ini -r 1 --json
}

@test "a kernel that does not list children hides neither their memory nor a daemon" {
    memory_config 'hog own 4 {n}' 1GB
    run -0 --separate-stderr without children gate job.ini -r 1 --json
    peak_is 160
    memory_config "setsid sh -c 'echo \$\$ >daemon; exec sleep {n}' & until [ -s daemon ]; do sleep 0.01; done" 1GB
    run -3 without children gate job.ini
    is_gone "$(cat daemon)"
}

@test "a failure under memory_limit names the limit" {
    printf '[target]\ncommand = hog own 1 {n}\nmemory_limit = 1GB\n[sweep a]\nn = 2000\n' >job.ini
    run -3 --separate-stderr simsweep run job.ini --json --no-plots
    json '.sweeps[0].points[0].detail | contains("memory_limit = 1")'
    run -3 --separate-stderr simsweep run -n 1 --json --no-plots -- false '{n}'
    json '.sweeps[0].points[0].detail | contains("memory_limit") | not'
}

@test "a sample during which the driver was stopped is taken again" {
    config <<'END'
[target]
command = echo {n} >>runs; until [ -e go ]; do sleep 0.01; done; head -c 3M /dev/zero
[sweep a]
n = 1
END
    simsweep run job.ini -r 1 -w 0 --out paused 3>&- &
    eventually test -s runs
    kill -STOP $!
    touch go
    kill -CONT $!
    wait $!
    [ "$(wc -l <runs)" -eq 2 ]
    [ "$(count_samples paused)" -eq 1 ]
    run -0 simsweep run job.ini -r 1 -w 0
    [ "$(wc -l <runs)" -eq 3 ]
}

@test "where the kernel keeps no account, lost time is unknown and not zero" {
    run -0 --separate-stderr without schedstat run -n 1 -r 1 --json -- true '{n}'
    json '.sweeps[0] | .points[0].lost_share == null and any(.caveats[]; contains("lost time is unknown"))'
    config <<<$'[target]\nplugin = ecosystem\n[sweep a]\nn = 100\nforagers = n'
    run -0 --separate-stderr without schedstat run job.ini -r 1 --json --no-plots
    json 'all(.sweeps[].points[]; .lost_share == null)'
    [ -e /proc/self/schedstat ] || skip "this kernel keeps no account either"
    run -0 --separate-stderr simsweep run -n 1 -r 1 --json -- true '{n}'
    json '.sweeps[0] | .points[0].lost_share != null and all(.caveats[]; contains("unknown") | not)'
}

@test "samples that lost a third of their time are marked, in the table and in JSON" {
    run -0 simsweep run -n 1,2 -r 2 --no-plots --out stored -- true '{n}'
    lose() {
        awk -F, -v OFS=, -v share="$1" 'NR == 1 { while ($(++sure) != "surely_lost_s") continue }
            NR > 1 { $8 = $sure = $5 * share } 1' stored/samples.csv >changed
        mv changed stored/samples.csv
    }
    lose 0.333
    run -0 simsweep report stored
    said "33%"
    said "even the fastest sample lost time"
    run -0 --separate-stderr simsweep report stored --json
    json 'all(.sweeps[0].points[]; .noisy and .lost_share > 0.33)'
    lose 0
    run -0 simsweep report stored
    [[ $output != *%* && $output != *"fastest sample lost"* ]]
}

@test "a timer that is CPU time bears no lost time, and must be one of the timers" {
    pretend_config 1 <<<$'[budget]\nat = 1\ntime = 0.8ms'
    run -1 --separate-stderr simsweep gate job.ini -r 1 --json
    json '.gate.claims[0].unimpeded_s == 0.001'
    sed -i 's/^cpu_timers = solve/cpu_timers = solv/' job.ini
    run -2 simsweep gate job.ini
    said "unknown timer 'solv'"
}
