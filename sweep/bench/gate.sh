#!/usr/bin/env bash
# How often the gate is wrong under load, beside hyperfine's mean and minimum of ten runs. With the default
# of TRIALS=100 it takes about 18 minutes, as a failing gate samples for two seconds.
source "$(dirname "$0")/common.bash"

trials=${TRIALS:-100}
steps=$(steps_for 0.04)

# Prints how many of COUNT gates on job.ini fail, with the job at SHARE of the budget.
failures() {
    local count=$1 budget failed=0 status
    budget=$(calculate "$cost / $2")s
    for _ in $(seq "$count"); do
        status=0
        simsweep gate job.ini --budget "$budget" >/dev/null 2>&1 || status=$?
        ((status <= 1)) || return 1
        failed=$((failed + status))
    done
    echo $failed
}

# Writes job.ini from its [target] and further lines, and measures its cost on the quiet machine.
use_job() {
    printf '[budget]\nat = %s\n[sweep quiet]\nn = %s\n[target]\n%s\n' "$2" "$2" "$1" >job.ini
    cost=$(simsweep run job.ini -r 20 --json --no-plots 2>/dev/null | jq '.sweeps[0].points[0].min_s')
}

use_job 'command = job {n}' "$steps"
for load in quiet bursts sustained; do
    start_load $load
    for _ in $(seq "$trials"); do
        hyperfine -N --runs 10 --export-json peer.json "job $steps" >/dev/null 2>&1
        jq -c '.results[0] | {mean, min}' peer.json
    done >peers.jsonl
    peer='"hyperfine: mean \(map(select(.mean | wrong)) | length), minimum \(map(select(.min | wrong)) | length)"'
    wrong=$(failures "$trials" 0.8)
    row "false failures at 80% of budget, $load" \
        "$wrong of $trials; $(jq -rs "def wrong: . > $cost / 0.8; $peer" peers.jsonl)" 0 "$wrong == 0"
    wrong=$((trials - $(failures "$trials" 1.25)))
    row "misses at 125% of budget, $load" \
        "$wrong of $trials; $(jq -rs "def wrong: . <= $cost / 1.25; $peer" peers.jsonl)" 0 "$wrong == 0"
    stop_load
done

# The same rule, for the other kinds of target.
under_sustained_load() {
    local few=$(((trials + 4) / 5)) alarms misses
    use_job "$2" "$3"
    start_load sustained
    alarms=$(failures $few 0.8)
    misses=$((few - $(failures $few 1.25)))
    stop_load
    row "false failures and misses, sustained: $1" "$alarms and $misses of $few" "0 and 0" "$alarms + $misses == 0"
}
under_sustained_load "behind a shell" 'command = job {n} | cat; job {n}' "$steps"
under_sustained_load "a thread for each CPU" "command = job {n} 1 $(nproc)" "$steps"
under_sustained_load "a plug-in" "plugin = $BUILD/bench/sweep/job.so" $((steps / 10))
under_sustained_load "the ecosystem on two threads" \
    $'plugin = ecosystem\n[production]\nforagers = 0.4 * n\ntargets = 0.6 * n\nworld = 100\nthreads = 2' 400k

steps=$(steps_for 0.2)
their=$(best_of 3 hyperfine -N --runs 10 "job $steps")
our=$(best_of 3 simsweep gate --at "$steps" --budget 250ms -- job '{n}')
row "time to pass a 200 ms job" "$(calculate "$their / $our" %.1f) times sooner: $(ms "$our" 0) against $(ms "$their" 0)" \
    "at least 5 times" "$their >= 5 * $our"
