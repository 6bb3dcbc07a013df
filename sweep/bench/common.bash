# Shared by the benchmark scripts, each of which runs in a temporary folder and prints table rows.
set -euo pipefail
export LC_ALL=C.UTF-8

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
BUILD=${BUILD:-$ROOT/build}
PATH=$BUILD:$BUILD/bench/sweep:$PATH
load_ids=()

stop_load() {
    ((${#load_ids[@]} == 0)) || kill "${load_ids[@]}"
    wait
    load_ids=()
}

scratch=$(mktemp -d)
trap 'stop_load; rm -rf "$scratch"' EXIT
cd "$scratch" || exit

# Two busy loops for each CPU: none, in bursts of about 300 ms every 600 ms, or sustained.
start_load() {
    local idle_ms=0
    [ "$1" != quiet ] || return 0
    [ "$1" != bursts ] || idle_ms=300
    for _ in $(seq $((2 * $(nproc)))); do
        job load 300 $idle_ms &
        load_ids+=($!)
    done
}

calculate() {
    awk "BEGIN { printf \"${2:-%.6g}\", $1 }"
}

# row WHAT MEASURED TARGET CONDITION, where the condition is an expression for awk.
row() {
    echo "| $1 | $2 | $3 | $(calculate "($4) ? \"met\" : \"MISSED\"" %s) |"
}

# A figure with no target of its own.
note_row() {
    echo "| $1 | $2 | | |"
}

ms() {
    calculate "1000 * $1" "%.${2:-1}f ms"
}

# Runs a command quietly, and prints how many seconds it took.
seconds_for() {
    local start=$EPOCHREALTIME
    "$@" >stdout 2>stderr || { cat stderr >&2 && return 1; }
    calculate "$EPOCHREALTIME - $start"
}

least() {
    printf '%s\n' "$@" | sort -g | head -1
}

best_of() {
    local times=()
    for _ in $(seq "$1"); do times+=("$(seconds_for "${@:2}")"); done
    least "${times[@]}"
}

# The peak resident megabytes of a command's largest process.
megabytes_for() {
    simsweep run -n 1 -r 1 -w 0 --json --no-plots -- env 'SCALE={n}' "$@" 2>/dev/null |
        jq '.sweeps[0].points[0].max_rss_bytes / 1e6 | . * 10 | round / 10'
}

# The least time of ten runs of a command, by hyperfine.
quiet_minimum() {
    hyperfine -N --runs 10 --export-json quiet.json "$1" >/dev/null 2>&1
    jq '.results[0].min' quiet.json
}

# How many of the job's steps take that many seconds here.
steps_for() {
    calculate "$1 * 5e7 / $(quiet_minimum 'job 5e7')" %.0f
}
