#!/usr/bin/env bash
# Memory predicted for real simulators, the ceiling by memory, and why --of memory on generated programs.
# shellcheck source=sweep/bench/common.bash
. "$(dirname "$0")/common.bash"

TRIALS=${TRIALS:-40}
simulators=${SIMSWEEP_TEST_DATA:-/nonexistent}/../simulators
export OMP_NUM_THREADS=1 OMPI_MCA_btl=self OMPI_MCA_pml=ob1 OMPI_MCA_ess_singleton_isolated=1
tried=0 close=0 inside=0

# predict NAME RANGE AT, with [target] and [production] on stdin. AT is four times the top of the range.
predict() {
    cat >target.ini
    printf '[budget]\nat = %s\n[sweep s]\nn = %s\npoints = 6\n' "$3" "$2" | cat target.ini - >range.ini
    printf '[sweep s]\nn = %s\n' "$3" | cat target.ini - >real.ini
    local value low high real
    read -r value low high < <(simsweep run range.ini -r 1 -w 0 --json --no-plots 2>/dev/null |
        jq -r '.sweeps[0].at | "\(.bytes) \(.low_bytes) \(.high_bytes)"')
    real=$(simsweep run real.ini -r 1 -w 0 --json --no-plots 2>/dev/null | jq '.sweeps[0].points[0].max_rss_bytes')
    note_row "$1, memory at $3" "$(calculate "$value / 1e6" %.0f) MB ($(calculate "$low / 1e6" %.0f) to \
$(calculate "$high / 1e6" %.0f)); really $(calculate "$real / 1e6" %.0f) MB"
    tried=$((tried + 1))
    close=$((close + $(calculate "($value > 0.8 * $real && $value < 1.2 * $real)")))
    inside=$((inside + $(calculate "($low <= $real && $real <= $high)")))
}

predict_simulators() {
    predict CalculiX 216..3375 13824 <<END
[target]
setup = python3 $simulators/calculix_block.py {x} {x} {x} SPOOLES > job.inp
command = ccx job
[production]
x = round(cbrt(n))
actual_n = x^3
END
    predict LAMMPS 2048..32000 131072 <<END
[target]
command = lmp -in $ROOT/configs/lammps/melt.in -log none -var cells {cells} -var density 0.8442
[production]
cells = round(cbrt(n / 4))
actual_n = 4 * cells^3
END
    predict ngspice 125..2000 8000 <<END
[target]
setup = awk -v rows=1 -v columns={n} -f $ROOT/configs/ngspice/network.awk > network.cir
command = ngspice -b network.cir
END
    predict SUMO 25..400 1600 <<END
[target]
setup = sh $simulators/sumo_city.sh {grid} {actual_n} 1
command = sumo -n net.xml -r trips.xml --end 600 --xml-validation never
[production]
grid = round(sqrt(n))
actual_n = grid^2
END
    row "memory at four times the range, within 20%" "$close of $tried" "3 of 4" "$close >= 3"
    row "and inside the interval" "$inside of $tried" "all" "$inside == $tried"
}

# The true ceiling comes from halving the range down to 0.1%, with real runs.
check_ceiling() {
    local found low=1000 high=10000 middle
    found=$(simsweep ceiling -n 100.. --memory 50MB --set 'b=2 * n^2' --json --no-plots -- \
        heap_job plain 'block:{b}' 2>/dev/null | jq '.sweeps[0].ceiling.n')
    while ((high - low > 5)); do
        middle=$(((low + high) / 2))
        if (($(calculate "($(megabytes_for heap_job plain "block:$((2 * middle * middle))") > 50)"))); then
            high=$middle
        else
            low=$middle
        fi
    done
    row "ceiling by memory" "$found, and truly $low" "within 3%" "$found > 0.97 * $low && $found < 1.03 * $low"
}

# why_of TRIAL POWER: the last of four sites grows by that power, and has 2% of the bytes at the top.
why_of() {
    RANDOM=$1
    local styles=(block vector small) top=$((4000 + RANDOM % 12000)) job=(heap_job plain) sets=() sum=0
    (($1 % 4 != 2)) || job=(heap_job child)
    (($1 % 4 != 3)) || job=(python3 "$ROOT/sweep/bench/heap_job.py")
    for site in a b c; do
        local each=$((40 + RANDOM % 200))
        sum=$((sum + each))
        sets+=(--set "$site=$each * n")
        job+=("${styles[RANDOM % 3]}:{$site}")
    done
    simsweep why --of memory -n "$((top / 16))..$top" --at $((1000 * top)) "${sets[@]}" \
        --set "d=round($sum * $top / 49 * (n / $top)^$2)" --json --no-plots -- "${job[@]}" "${styles[$1 % 3]}:{d}" 2>/dev/null
}

check_sites() {
    local named=0 blamed=0
    for trial in $(seq "$TRIALS"); do
        if why_of "$trial" 2 | jq -e '.sweeps[0].functions[0].name == "contacts"' >/dev/null; then
            named=$((named + 1))
        else
            echo "trial $trial: not named" >&2
        fi
        if ! why_of "$trial" 1 | jq -e '.sweeps[0].lead_function | .name and .exponent.low <= 1.25' >/dev/null; then
            blamed=$((blamed + 1))
            echo "trial $trial: its twin was blamed, or failed" >&2
        fi
    done
    row "a quadratic allocation of 2%, named first" "$named of $TRIALS" "38 of 40" "$named >= 0.95 * $TRIALS"
    row "honest twins blamed" "$blamed of $TRIALS" "none" "$blamed == 0"
}

check_speed() {
    local steps seconds
    steps=$(steps_for 0.1)
    seconds=$(seconds_for simsweep why --of memory -n "$((steps / 16))..$steps" -- job '{n}')
    row "why --of memory on a job of 100 ms" "$(calculate "$seconds" %.1f) s" "5 s" "$seconds <= 5"
}

for part in ${PARTS:-simulators ceiling sites speed}; do
    if [ "$part" != simulators ]; then
        "check_$part"
    elif [ -d "$simulators" ] && type ccx lmp ngspice sumo &>/dev/null; then
        predict_simulators
    else
        note_row "memory predicted for real simulators" "skipped: it needs ccx, lmp, ngspice, sumo and their inputs"
    fi
done
