#!/usr/bin/env bash
# The ceiling search beside a scan by hyperfine: ten log-spaced points with five runs each, over two decades
# that end at ten times the budget.
source "$(dirname "$0")/common.bash"

budget=0.2
steps=$(steps_for "10 * $budget")
for power in 1 2; do
    top=$(calculate "$steps ^ (1 / $power)" %.0f)
    scales=$(for i in $(seq 0 9); do calculate "$top / 100 ^ (1 - $i / 9)" '%.0f\n'; done)
    their=$(seconds_for hyperfine -N --runs 5 -L n "$(paste -sd, <<<"$scales")" "job {n} $power")
    times=() widths=()
    for _ in 1 2 3 4 5; do
        times+=("$(seconds_for simsweep ceiling -n "$(head -1 <<<"$scales")..$top" --budget "${budget}s" --json -- job '{n}' $power)")
        widths+=("$(jq '.sweeps[0].ceiling | .high / .low' stdout)")
    done
    our=$(printf '%s\n' "${times[@]}" | sort -g | sed -n 3p)
    widest=$(printf '%s\n' "${widths[@]}" | sort -g | tail -1)
    row "ceiling of n^$power to 3%, the median of 5 searches" \
        "$(calculate "$their / $our" %.1f) times sooner: $(ms "$our" 0) against $(ms "$their" 0)" "at least 5 times" \
        "$their >= 5 * $our && $widest <= 1.03"
done
