#!/usr/bin/env bash
# How often the gate is wrong or undecided under load, beside hyperfine's mean and minimum of ten runs.
#
# A gate that does not pass at once waits two seconds for the noise to end, and mostly sleeps, so such trials run
# LANES at a time. They then disturb each other too, which can only make the right verdict harder to reach.
source "$(dirname "$0")/common.bash"

trials=${TRIALS:-100}
lanes=${LANES:-$((6 * $(nproc)))}
few=$(((trials + 4) / 5))
steps=$(steps_for 0.04)

# gates COUNT LANES ARGUMENTS...: sets how many of COUNT gates were over, and how many inconclusive.
gates() {
    # shellcheck disable=SC2016
    seq "$1" | xargs -P "$2" -I '{trial}' sh -c 'simsweep gate "$@" --json --no-plots >"trial-$0.json" 2>/dev/null || [ $? = 1 ]' '{trial}' "${@:3}"
    read -r over inconclusive < <(jq -rs 'map(.gate.verdict) | [map(select(. == "over")), map(select(. == "inconclusive")) | length] | @tsv' trial-*.json)
    rm -r trial-*.json results
}

# The budget of which the job's cost is that share.
budget() {
    echo "$(calculate "$cost / $1")s"
}

# use_job TARGET N: writes job.ini, and measures its cost on the quiet machine.
use_job() {
    printf '[budget]\nat = %s\n[sweep quiet]\nn = %s\n[target]\n%s\n' "$2" "$2" "$1" >job.ini
    cost=$(simsweep run job.ini -r 20 --json --no-plots 2>/dev/null | jq '.sweeps[0].points[0].min_s')
}

# judge WHAT COUNT GOOD BAD [PEER_ON_GOOD PEER_ON_BAD], where GOOD and BAD are the arguments of a gate that should
# pass and one that should fail. A pass is quick, and is measured alone.
judge() {
    local good bad
    read -ra good <<<"$3"
    read -ra bad <<<"$4"
    gates "$2" "${PASSING_LANES:-1}" "${good[@]}"
    row "false failures, $1, $load" "$over of $2, $inconclusive inconclusive${5:-}" "0${MOST_UNDECIDED:+, at most $MOST_UNDECIDED% inconclusive}" \
        "$over == 0 && 100 * $inconclusive <= ${MOST_UNDECIDED:-100} * $2"
    gates "$2" "$lanes" "${bad[@]}"
    row "misses, $1, $load" "$(($2 - over)) of $2, $inconclusive inconclusive${6:-}" 0 "$over == $2"
}

judge_budget() {
    judge "$1 at 80% and 125% of budget" "$2" "$3 --budget $(budget 0.8)" "$3 --budget $(budget 1.25)" "${@:4}"
}

# How often hyperfine's mean and minimum satisfy the condition.
peer() {
    jq -rs "def wrong: $1; \"; hyperfine, of $few: mean \(map(select(.mean | wrong)) | length), minimum \(map(select(.min | wrong)) | length)\"" peers.jsonl
}

use_job $'command = job timed {n}\nclock = solve\n[timers]\nsolve = solved in (\\S+)\n[measure]\npatience = 0.5s' "$steps"
mv job.ini clock.ini
clock_cost=$cost
for power in 1 2; do
    top=$(calculate "($steps / 2) ^ (1 / $power)" %.0f)
    printf '[target]\ncommand = job {n} %s\n[budget]\nmax_exponent = 1.5\nrange = %s..%s\n' $power $((top / 64)) "$top" >power-$power.ini
done
# shellcheck disable=SC2016
printf '#!/bin/sh\njob "$1"\necho done\n' >script
chmod +x script
declare -A commands=([pipeline]='job {n} | cat' [script]='./script {n}' [threads]="job {n} 1 $(nproc)") costs
for kind in "${!commands[@]}"; do
    use_job "command = ${commands[$kind]}" "$steps"
    mv job.ini "$kind.ini"
    costs[$kind]=$cost
done
use_job 'command = job chase {n}' "$(calculate "0.04 * 2e6 / $(quiet_minimum 'job chase 2e6')" %.0f)"
mv job.ini cache.ini
cache_cost=$cost
use_job 'command = job {n}' "$steps"
for load in ${LOADS:-quiet bursts sustained}; do
    start_load "$load"
    for _ in $(seq $few); do
        hyperfine -N --runs 10 --export-json peer.json "job $steps" >/dev/null 2>&1
        jq -c '.results[0] | {mean, min}' peer.json
    done >peers.jsonl
    MOST_UNDECIDED=5 judge_budget "a command" "$trials" job.ini "$(peer ". > $cost / 0.8")" "$(peer ". <= $cost / 1.25")"
    for kind in "${!commands[@]}"; do
        cost=${costs[$kind]} MOST_UNDECIDED=5 judge_budget "$kind" "$trials" "$kind.ini"
    done
    cost=$cache_cost judge_budget "bound by cache" $few cache.ini
    # What a job loses outside its clock counts against it, so these trials run one to a CPU, and to be
    # quick they wait less.
    cost=$clock_cost lanes=$(nproc) PASSING_LANES=$(nproc) judge_budget "a clock, patience 0.5 s," "$trials" clock.ini
    PASSING_LANES=$lanes judge "max_exponent = 1.5 on n and n^2" "$trials" power-1.ini power-2.ini
    stop_load
done

# The same rule, for the other kinds of target.
under_sustained_load() {
    use_job "$2" "$3"
    start_load sustained
    judge_budget "$1" $few job.ini
    stop_load
}
under_sustained_load "two programs in turn" 'command = job {n} | cat; job {n}' "$steps"
under_sustained_load "a plug-in" "plugin = $BUILD/bench/sweep/job.so" $((steps / 10))
under_sustained_load "the ecosystem on two threads" \
    $'plugin = ecosystem\n[production]\nforagers = 0.4 * n\ntargets = 0.6 * n\nworld = 100\nthreads = 2' 400k
