#!/usr/bin/env bash
# Whether counting names a quadratic that is 1% of the work, spares honest programs, and ignores load.
# TRIALS lowers the number of programs. INVERTERS may name an awk script that prints an ngspice deck of n gates.
source "$(dirname "$0")/common.bash"

trials=${TRIALS:-40}
enough=$((trials - trials / 20))

verdict_of() {
    simsweep gate "$1" --json --no-plots 2>/dev/null | jq -r .gate.verdict || [ $? = 1 ]
}

why() {
    simsweep why --json --no-plots "$@" 2>stderr || { cat stderr >&2 && return 1; }
}

programs() {
    seq "$trials" | xargs -P "$(nproc)" -n 1 "$ROOT/sweep/bench/why_trial.sh" >trials.tsv
    read -r caught twins_over twins_under shares < <(awk 'BEGIN { low = 1 }
        { caught += $3 == "over" && $4 == "true"; over += $2 == "over"; under += $2 == "under"
          if ($5 < low) low = $5; if ($5 > high) high = $5 }
        END { printf "%d %d %d %.2f%% to %.2f%%\n", caught, over, under, 100 * low, 100 * high }' trials.tsv)
    row "a quadratic of 1%: named first, and failed by the gate" "$caught of $trials, at shares of $shares" \
        "at least $enough" "$caught >= $enough"
    row "their honest twins" "$twins_over over, $twins_under of $trials under" \
        "none over, at least $enough under" "$twins_over == 0 && $twins_under >= $enough"
    awk '$2 != "under" || $3 != "over" || $4 != "true" { print "program " $1 ": twin " $2 ", quadratic " $3 ", named " $4 }' \
        trials.tsv >&2
}

# The third program's quadratic is on threads, which load could most easily move.
under_load() {
    local same=0 side
    sed '/^jobs/d' 3/job.ini >3/quadratic.ini
    sed -E '/^command/s/[^ ]+$/0/' 3/quadratic.ini >3/twin.ini
    for load in bursts sustained; do
        start_load $load
        for side in twin quadratic; do
            [ "$(verdict_of "3/$side.ini")" != "$(jq -r .gate.verdict "3/$side.json")" ] || same=$((same + 1))
        done
        stop_load
    done
    row "the gate on counts under load" "$same of 4 verdicts as when quiet" "all" "$same == 4"
}

# smallest_caught METRIC PERCENT...: the first of those shares of the instructions at which the gate fails,
# or else 100.
smallest_caught() {
    local top=150000 percent share
    for percent in "${@:2}"; do
        share=$(calculate "0.02 * sqrt($percent / (100 - $percent) * $honest / ($calibrated - $honest))")
        printf '[target]\ncommand = ./sorter {n} 1 %s\n[budget]\nmax_exponent = 1.3\nrange = %s..%s\n[measure]\nmetric = %s\n' \
            "$share" $((top / 16)) $top "$1" >ladder.ini
        [ "$(verdict_of ladder.ini)" != over ] || break
        percent=100
    done
    echo "$percent"
}

sensitivity() {
    read -r honest calibrated < <(for share in 0 0.02; do
        printf '[target]\ncommand = ./sorter {n} 1 %s\n[sweep top]\nn = 150000\n[measure]\nmetric = instructions\n' $share >top.ini
        simsweep run top.ini --json --no-plots 2>/dev/null | jq '.sweeps[0].points[0].instructions'
    done | xargs)
    local counted timed
    counted=$(smallest_caught instructions 0.125 0.25 0.5 1 2 4)
    timed=$(smallest_caught time 2 4 8 16 32 48 64 80 90)
    row "smallest share of a quadratic that the gate catches" "$counted% by count, ${timed/100/more than 90}% by time" \
        "20 times smaller" "$timed >= 20 * $counted"
}

lammps() {
    cp -r "$ROOT/configs/lammps" .
    sed -i '/^\[sweep constant-density/,/^density/d; s/^n = .*/n = 500, 864, 1372, 2048, 2916/' lammps/atoms.ini
    read -r exponent name < <(why lammps/atoms.ini | jq -r '.sweeps[0].functions[0] | "\(.exponent.value) \(.name)"')
    row "LAMMPS in a fixed box" "${name%%(*} first, at n^$exponent" "PairLJCut::compute, near n^2" \
        "\"$name\" ~ /PairLJCut::compute/ && $exponent >= 1.8 && $exponent <= 2.2"
}

ngspice() {
    cp "$INVERTERS" inverters.awk
    read -r name share exponent < <(OMP_NUM_THREADS=1 why -n 100,200,400,800 --at 16k \
        --setup 'awk -v n={n} -f {here}/inverters.awk >deck.cir' -- ngspice -b deck.cir |
        jq -r '.sweeps[0] | .lead_function | "\(.object)+\(.name) \(.share) \(.exponent.value)"')
    row "stripped ngspice, 100 to 800 gates" "$name, $(calculate "100 * $share" %.1f)% at n^$exponent" \
        "the function of 1.3%, near n^1.9" "$share > 0.01 && $share < 0.016 && $exponent >= 1.7 && $exponent <= 2.1"
}

# simsweep's own part is what is left of a run, one size at a time, once valgrind's is taken off.
cost() {
    local top wall_s serial_s own_s
    top=$(calculate "150000 * 0.03 / $(quiet_minimum './sorter 150000 1 0')" %.0f)
    printf '[target]\ncommand = ./sorter {n} 1 0\n[sweep job]\nn = %s..%s\n' $((top / 16)) "$top" >cost.ini
    wall_s=$(seconds_for simsweep why cost.ini)
    row "why on a job of 30 ms" "$(calculate "$wall_s" %.1f) s" "15 s" "$wall_s <= 15"
    mkdir shim
    # shellcheck disable=SC2016
    printf '#!/bin/bash\nstart=$EPOCHREALTIME\n%q "$@" || exit\necho $start $EPOCHREALTIME >>%q\n' \
        "$(type -P valgrind)" "$PWD/shim/spans" >shim/valgrind
    chmod +x shim/valgrind
    printf '[profile]\njobs = 1\n' >>cost.ini
    serial_s=$(PATH=$PWD/shim:$PATH seconds_for simsweep why cost.ini)
    own_s=$(awk -v all="$serial_s" '{ all -= $2 - $1 } END { print all }' shim/spans)
    row "simsweep's own part of that" "$(calculate "100 * $own_s / $wall_s" %.0f)%" "under 10%" "$own_s < $wall_s / 10"
}

"${CC:-cc}" -O2 -g -DWORK=1 -DHIDING=2 "$ROOT/sweep/bench/why_job.c" -pthread -o sorter
for part in ${PARTS:-programs under_load sensitivity lammps ngspice cost}; do
    if [[ $part == lammps && -z $(type -P lmp) || $part == ngspice && (-z $(type -P ngspice) || ! -f ${INVERTERS:-}) ]]; then
        note_row "$part" "skipped: it needs the simulator, and for ngspice INVERTERS"
    else
        $part
    fi
done
