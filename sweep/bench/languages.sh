#!/usr/bin/env bash
# Whether why, with no flag, names an accidental quadratic that is 5% of the cost, in five languages.
#
# `simulate PROGRAM N flawed|honest TICKS` does honest work for that many ticks, and then runs one routine,
# which is quadratic unless it is honest. It prints the routine's name and the CPU seconds of both parts. From those,
# N and TICKS are set so that the routine is 5% of the two, and why is given the sizes N/16 to N.
#
# The rule: why blames a function if it leads with it, and its exponent is surely above n log n. A program is
# named if the routine is on the path of the function that is blamed. A twin is blamed if any function is, or
# if why fails.
#
# Programs 0 to 9 served in development. Programs 10 to 19 were written after the analysis, and are kept apart.
# TRIALS lowers how many of each ten are run. LANGUAGES and SETS choose among the rows.
source "$(dirname "$0")/common.bash"

trials=$((${TRIALS:-10} < 10 ? ${TRIALS:-10} : 10))
sources=$ROOT/sweep/bench/languages
blamed_path='.sweeps[0].lead_function | if .exponent.low > 1.25 then .path | join(">") else "nothing" end'
export PYTHONPYCACHEPREFIX=$PWD/compiled

# Sets how to run the language's programs, and their seconds at the largest size.
prepare() {
    case $1 in
    python) simulate=(python3 "$sources/python/simulate.py") whole_s=0.1 ;;
    node) simulate=(node "$sources/node/simulate.js") whole_s=0.1 ;;
    java) simulate=(java -cp classes Simulate) whole_s=0.2 && javac -d classes "$sources"/java/*.java ;;
    go) simulate=(./in_go) whole_s=0.01 && go build -o in_go "$sources"/go/*.go ;;
    cpp) simulate=(./in_cpp) whole_s=0.01 && g++ -O2 -g "$sources"/cpp/*.cpp -o in_cpp ;;
    esac
}

# time_parts PROGRAM N TICKS: the routine's name, and the least seconds of the honest work and of the routine.
time_parts() {
    for _ in 1 2 3; do "${simulate[@]}" "$1" "$2" flawed "$3"; done |
        awk 'NR == 1 || $2 < rest { rest = $2 } NR == 1 || $3 < own { own = $3 } END { print $1, rest, own }'
}

# Sets n, ticks, name and share.
calibrate() {
    local rest_s own_s
    n=500 ticks=10
    for _ in $(seq 6); do
        read -r name rest_s own_s < <(time_parts "$1" "$n" "$ticks")
        share=$(calculate "$own_s / ($own_s + $rest_s)")
        [ "$(calculate "($share > 0.045 && $share < 0.055 && $rest_s > $whole_s / 2)")" = 0 ] || return 0
        # Once the size is about right, only the ticks move.
        local factor
        factor=$(calculate "((f = sqrt(0.05 * $whole_s / $own_s)) > 0.8 && f < 1.25 ? 1 : f)")
        factor=$(calculate "($n * $factor < 64 ? 64 / $n : $factor)")
        n=$(calculate "$n * $factor" %.0f)
        ticks=$(calculate "1 + $ticks * 19 * $own_s * $factor / $rest_s" %d)
    done
    read -r name rest_s own_s < <(time_parts "$1" "$n" "$ticks")
    share=$(calculate "$own_s / ($own_s + $rest_s)")
}

# blamed PROGRAM flawed|honest: the path of the function that why blames, "nothing" or "failure".
blamed() {
    simsweep why -n "$((n / 16))..$n" --json --no-plots -- "${simulate[@]}" "$1" '{n}' "$2" "$ticks" \
        2>stderr >why.json || { echo failure && return; }
    jq -r "$blamed_path" why.json
}

# score LANGUAGE SET
score() {
    local first=0 named=0 twins=0 shares=() number flawed honest
    [ "$2" = development ] || first=10
    for number in $(seq $first $((first + trials - 1))); do
        calibrate "$number"
        flawed=$(blamed "$number" flawed)
        honest=$(blamed "$number" honest)
        shares+=("$(calculate "100 * $share" %.1f)")
        [[ ! ">$flawed>" =~ [\>.]${name}[\>.:] ]] || named=$((named + 1))
        [ "$honest" = nothing ] || twins=$((twins + 1))
        echo "$1 $number, $name, ${shares[-1]}% at n = $n for $ticks ticks: $flawed; its twin: $honest" >&2
    done
    mapfile -t shares < <(printf '%s\n' "${shares[@]}" | sort -g)
    row "$1, $2: a quadratic of ${shares[0]}% to ${shares[-1]}%" "$named of $trials named, $twins twins blamed" \
        "9 in 10 named, at most 1 twin" "$named >= 0.9 * $trials && $twins <= 1"
}

# model FUNCTION COMMAND...
model() {
    local wall_s found
    wall_s=$(seconds_for simsweep why -n 1k..16k --json -- "${@:2}" '{n}')
    found=$(jq -r "$blamed_path" stdout)
    row "why on ${*: -1}" "${found##*>} in $(calculate "$wall_s" %.1f) s" "$1 within 15 s" \
        "\"$found\" ~ /$1\$/ && $wall_s <= 15"
}

# SIMPY_PYTHON names a Python that has SimPy.
models() {
    local folder=${SIMSWEEP_TEST_DATA:-}/../simulators python=${SIMPY_PYTHON:-python3}
    [ -f "$folder/rumor.js" ] || { note_row "four models" "skipped: they need SIMSWEEP_TEST_DATA" && return; }
    cp "$folder"/{rumor.js,Traffic.java,des.go,clinic.py} .
    javac Traffic.java
    go build des.go
    model findPerson node rumor.js
    model Traffic.tolls java Traffic
    model main.cancelTimer ./des
    if "$python" -c 'import simpy' 2>/dev/null; then
        model Registry.check_in "$python" clinic.py
    else
        note_row "why on clinic.py" "skipped: it needs SimPy, or SIMPY_PYTHON"
    fi
}

declare -A tool=([python]=python3 [node]=node [java]=javac [go]=go [cpp]=g++)
for language in ${LANGUAGES:-python java node go cpp models}; do
    if [ "$language" = models ]; then
        models
        continue
    elif [ -z "$(type -P "${tool[$language]}")" ]; then
        note_row "$language" "skipped: it needs ${tool[$language]}"
        continue
    fi
    prepare "$language"
    for set in ${SETS:-development held-out}; do
        score "$language" "$set"
    done
done
