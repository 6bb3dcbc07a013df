#!/bin/bash
# knobs against full sweeps of the ecosystem and of SUMO, and against hyperfine's crossed values.
# shellcheck source=sweep/bench/common.bash
. "$(dirname "$0")/common.bash"

# The slope of a run's sweep between the last size below SIZE and SIZE: slope_at FILE SWEEP SIZE
slope_at() {
    jq --arg name "$2" --argjson n "$3" '.sweeps[] | select(.name == $name) | [.points[] | select(.n <= $n)] |
        (.[-1].min_s / .[-2].min_s | log) / (.[-1].n / .[-2].n | log) * 100 | round / 100' "$1"
}

# Sweeps each knob of knobs.json alone, from a quarter of its value, with the config on stdin.
sweep_each() {
    cat >each.ini
    jq -r '(.knobs | map("\(.name) = \(.value)") | join("\n")) as $all | "[production]\n\($all)", (.knobs[] |
        "[sweep \(.name)]\nwhat_if = yes\nn = 2, 3, 4, 8\n\(.name) = \(.value) * n / 8")' knobs.json >>each.ini
    simsweep run each.ini -r "$1" -w 0 --json --no-plots -q >each.json 2>stderr || cat stderr >&2
}

# Knobs whose slopes are within 0.1 of each other may come in either order.
compare_rankings() {
    local name exponent slope found=() in_order=1 least=1000 miss=0
    while read -r name exponent; do
        slope=$(slope_at each.json "$name" 8)
        found+=("$name $exponent ($slope)")
        in_order=$(calculate "$in_order && sqrt(($slope)^2) <= $least + 0.1")
        least=$(least "$least" "${slope#-}")
        miss=$(calculate "(sqrt(($exponent - ($slope))^2) > $miss ? sqrt(($exponent - ($slope))^2) : $miss)" %.2f)
    done < <(jq -r '.knobs[] | "\(.name) \(.time.value)"' knobs.json)
    row "$1: each knob's exponent (and its full sweep's)" "$(printf '%s; ' "${found[@]}")at most $miss apart" \
        "the same order" "$in_order"
}

ecosystem() {
    local seconds n path foretold slope
    seconds=$(seconds_for simsweep knobs "$ROOT/configs/foraging.ini" --json -q)
    cp stdout knobs.json
    row "knobs on the ecosystem" "$(calculate "$seconds" %.1f) s" "at most 5 s" "$seconds <= 5"
    n=$(jq .centre.n knobs.json)
    sed -e "s/^n = .*/n = $((n / 4)), $((n / 2)), $n/" -e '/^points/d' "$ROOT/configs/foraging.ini" >there.ini
    simsweep run there.ini -r 7 --json --no-plots -q >there.json 2>stderr
    for path in both targets-only; do
        foretold=$(jq ".paths[] | select(.name == \"path ${path/both/(production)}\") | .foretold.value" knobs.json)
        slope=$(slope_at there.json $path "$n")
        row "the exponent foretold for $path at n = $n, and the sweep's own" "$foretold and $slope" \
            "within 0.15" "($foretold - $slope)^2 <= 0.15001^2"
    done
    printf '%s\n' '[target]' 'plugin = ecosystem' '[measure]' 'ticks = 4' | sweep_each 3
    compare_rankings "the ecosystem"
}

crossed() {
    local ours theirs lists=() sets=() name value
    for name in a:20 b:20 c:20 d:20 e:20; do
        value=${name#*:}
        sets+=(--set "${name%:*}=$value")
        lists+=(-L "${name%:*}" "$((value / 2)),$value,$((value * 3 / 2))")
    done
    # shellcheck disable=SC2016
    local command='job $(({a} * {b} * {c} * ({d} + {e}) * 75))'
    ours=$(seconds_for simsweep knobs -q "${sets[@]}" -- "$command")
    theirs=$(seconds_for hyperfine --runs 3 "${lists[@]}" "$command")
    row "five knobs, against hyperfine's three values of each, crossed" \
        "$(calculate "$ours" %.2f) s against $(calculate "$theirs" %.1f) s" "at most a tenth" "10 * $ours <= $theirs"
}

sumo_city() {
    local city=${SIMSWEEP_TEST_DATA:-}/../simulators/sumo_city.sh
    if [ ! -f "$city" ] || ! command -v sumo >/dev/null; then
        note_row "SUMO's knobs" "skipped: it needs sumo, and sumo_city.sh beside SIMSWEEP_TEST_DATA"
        return
    fi
    printf '%s\n' '[target]' "setup = sh $city {grid} {vehicles} 1" \
        'command = sumo -n net.xml -r trips.xml --end {duration} --xml-validation never --no-step-log' >target.ini
    printf '%s\n' '[production]' 'vehicles = 600' 'grid = 8' 'duration = 600' | cat target.ini - >city.ini
    simsweep knobs city.ini --json --no-plots -q >knobs.json 2>stderr
    sweep_each 2 <target.ini
    compare_rankings SUMO
}

generated() {
    bench_knobs "${TRIALS:-100}"
}

for part in ${PARTS:-generated ecosystem crossed sumo_city}; do "$part"; done
