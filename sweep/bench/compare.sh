#!/usr/bin/env bash
# How often compare claims a difference between two configs that it measures in turns.
source "$(dirname "$0")/common.bash"

trials=${TRIALS:-100}
steps=$(steps_for 0.02)

# Prints in how many trials the claimed change, with B doing FACTOR times A's work, passes the jq test.
claims() {
    local side=a
    for factor in 1 "$1"; do
        printf '[target]\ncommand = job {steps}\n[sweep job]\nn = %s\nsteps = n * %s\n' "$steps" "$factor" >$side.ini
        side=b
    done
    for _ in $(seq "$trials"); do
        simsweep compare a.ini b.ini --json --no-plots 2>/dev/null
    done | jq -s "map(select(.change | $2)) | length"
}

count=$(claims 1 'IN("slower", "faster", "mixed")')
row "differences claimed between a 20 ms job and itself" "$count of $trials" "at most 5%" "$count <= 0.05 * $trials"
count=$(claims 1.05 '. == "slower"')
row "and found in one 5% slower" "$count of $trials" "at least 90%" "$count >= 0.9 * $trials"
