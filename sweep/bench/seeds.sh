#!/usr/bin/env bash
# Whether luck passes the gate, whether a job that repeats is taken for one that does not, and what seeds cost.
source "$(dirname "$0")/common.bash"

trials=${TRIALS:-100}
unit=$(steps_for 0.01)

# A run is cheap with a chance of 3 in 10. It sleeps, so that many gates can run at once and lose no time.
# shellcheck disable=SC2016
printf '#!/bin/bash\nexec sleep 0.$((SRANDOM %% 10 < 3 ? 1 : 3))\n' >lucky
chmod +x lucky
# shellcheck disable=SC2016
seq "$trials" | xargs -P 16 -I '{trial}' sh -c 'simsweep gate --at 1 --budget 200ms --json --no-plots -- ./lucky {n} >"gate-$0.json" 2>/dev/null || [ $? = 1 ]' '{trial}'
read -r passed over < <(jq -rs 'map(.gate.verdict) | [map(select(. == "under" or . == "variance")), map(select(. == "over")) | length] | @tsv' gate-*.json)
row "gates passed by a job whose cheap runs are 3 in 10" "$passed of $trials, $over over" "at most 5 of 100" "100 * $passed <= 5 * $trials"

# These runs take 20 ms, so that twice as long is more than a hiccup.
declare -A jobs=([arithmetic]=$((2 * unit)) [bound by cache]=$(calculate "0.02 * 2e6 / $(quiet_minimum 'job chase 2e6')" %.0f))
for load in ${LOADS:-quiet bursts sustained}; do
    start_load "$load"
    for kind in "${!jobs[@]}"; do
        [ "$kind" = arithmetic ] && command='job {n}' || command='job chase {n}'
        for _ in $(seq "$trials"); do
            simsweep gate --at "${jobs[$kind]}" --budget 10s --json --no-plots -- "$command" 2>/dev/null
        done >gates.json
        different=$(jq -s 'map(select(.sweeps[0].points[0].different_work)) | length' gates.json)
        row "deterministic jobs called different, $kind, $load" "$different of $trials" 0 "$different == 0"
    done
    stop_load
done

# Seed s does s eighths of the work.
# shellcheck disable=SC2016
printf '#!/bin/sh\nexec job $(($1 * $2 / 8))\n' >seeded
chmod +x seeded
sizes=$((4 * unit)),$((8 * unit)),$((16 * unit)),$((32 * unit))
their=$(seconds_for hyperfine -N --runs 3 -L n "$sizes" -L seed "$(seq -s, 8)" './seeded {n} {seed}')
our=$(seconds_for simsweep run -n "$sizes" -- ./seeded '{n}' '{seed}')
row "time to a curve over 8 seeds" "$(calculate "$their / $our" %.1f) times sooner: $(ms "$our" 0) against $(ms "$their" 0)" \
    "at least 2 times" "$their >= 2 * $our"

steps=$((20 * unit))
their=$(best_of 2 hyperfine -N --runs 10 "job $steps")
our=$(best_of 2 simsweep gate --at "$steps" --budget 250ms -- job '{n}')
row "time to pass a 200 ms job without seeds" "$(calculate "$their / $our" %.1f) times sooner: $(ms "$our" 0) against $(ms "$their" 0)" \
    "at least 3 times" "$their >= 3 * $our"
