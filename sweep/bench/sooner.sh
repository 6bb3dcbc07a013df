#!/usr/bin/env bash
# How soon the default run gets to the curve, beside hyperfine's ten runs of each size. PARTS and POWERS choose the rows.
source "$(dirname "$0")/common.bash"

parts=${PARTS:-quiet bursts readme reference}
steps=$(steps_for 0.5)

# Each sets how long it took, and writes the minimum at each size to NAME.json.
ours() {
    our_s=$(seconds_for simsweep run -n "$range" --json -- job '{n}' "$power")
    jq '[.sweeps[0].points[].min_s]' stdout >"$1.json"
    sizes=$(jq -r '[.sweeps[0].points[].n] | join(",")' stdout)
}
theirs() {
    their_s=$(seconds_for hyperfine -N --runs 10 --export-json peer.json -L n "$sizes" "job {n} $power")
    jq '[.results[].min]' peer.json >"$1.json"
}

# The percentages by which the minima in one file lie above those in another, put together by a jq filter.
above() {
    jq -s "transpose | map(100 * (.[0] / .[1] - 1)) | $3 | . * 10 | round / 10" "$1.json" "$2.json"
}

middle() {
    sort -g | sed -n 2p
}

# Two decades of cost, up to 0.5 s.
for power in ${POWERS:-1 2}; do
    [[ $parts == *quiet* || $parts == *bursts* ]] || break
    range=$(calculate "($steps / 100) ^ (1 / $power)" %.0f)..$(calculate "$steps ^ (1 / $power)" %.0f)
    times=()
    for trial in 1 2 3; do
        ours "ours-$trial"
        times+=("$our_s")
    done
    our_s=$(printf '%s\n' "${times[@]}" | middle)
    theirs quiet
    worst=$(for trial in 1 2 3; do above "ours-$trial" quiet max; done | middle)
    row "default run of n^$power at 7 sizes, the median of 3" \
        "$(calculate "$their_s / $our_s" %.1f) times sooner: $(ms "$our_s" 0) against $(ms "$their_s" 0); minima at most $worst% above" \
        "4 times, within 2%" "$their_s >= 4 * $our_s && $worst <= 2"
    [[ $parts == *bursts* ]] || continue
    start_load bursts
    ours ours
    theirs theirs
    stop_load
    our=$(above ours quiet 'add / length') their=$(above theirs quiet 'add / length')
    row "the same under bursts: mean excess of the minima over the quiet ones" \
        "$our% in $(ms "$our_s" 0); hyperfine $their% in $(ms "$their_s" 0)" "no more" "$our <= $their"
done

if [[ $parts == *readme* ]]; then
    # The job is scaled to take 100 ms near n = 9k, and its true ceiling comes from hyperfine's minimum there.
    scale=$(calculate "sqrt($steps / 5) / 9000")
    printf '[target]\ncommand = job {size} 2\n[production]\nsize = %s * n\n[sweep job]\nn = 1k..1M\n' "$scale" >readme.ini
    truth=$(calculate "9000 * sqrt(0.1 / $(quiet_minimum "job $(calculate "$scale * 9000") 2"))")
    our_s=$(seconds_for simsweep run readme.ini --budget 100ms --json)
    miss=$(jq ".sweeps[0].ceiling.n / $truth - 1 | fabs * 1000 | round / 10" stdout)
    row "run -n 1k..1M --budget 100ms on n^2" "$(ms "$our_s" 0), with the ceiling off by $miss%" "15 s, within 5%" \
        "$our_s <= 15 && $miss <= 5"
fi

if [[ $parts == *reference* ]]; then
    their_s=$(seconds_for simsweep run "$ROOT/configs/foraging.ini" -r 5 --all --no-plots)
    our_s=$(seconds_for simsweep run "$ROOT/configs/foraging.ini" --no-plots)
    row "measuring in make run, against 5 samples of each point" "$(ms "$our_s" 0) against $(ms "$their_s" 0)" "half" \
        "2 * $our_s <= $their_s"
fi
