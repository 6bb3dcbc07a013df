#!/usr/bin/env bash
# Whether why answers in time on real programs, and whether perf agrees at four times the largest size.
# PARTS picks among foraging, sumo, calculix and lammps.
source "$(dirname "$0")/common.bash"

simulators=${SIMSWEEP_TEST_DATA:-/nonexistent}/../simulators
export OMP_NUM_THREADS=1

lead() {
    simsweep report "$1" --json "${@:3}" 2>/dev/null | jq -r ".sweeps[0] | $2"
}

foraging() {
    local wall_s name
    wall_s=$(seconds_for simsweep why "$ROOT/configs/foraging.ini" -o foraging)
    name=$(lead foraging '.lead_function | "\(.name) at n^\(.exponent.value)"')
    row "why configs/foraging.ini" "$(calculate "$wall_s" %.1f) s, $name" "15 s, scan_strip" "$wall_s <= 15 && \"$name\" ~ /^scan_strip/"
}

# perf_share NAME OBJECT COMMAND...: the share of perf's samples that have the function on their stack.
# One with no name is found by the addresses that its unwinding table covers.
perf_share() {
    local span=
    perf record -q -N -B --no-bpf-event -e cpu-clock:u -F 200 --user-callchains --call-graph dwarf,32768 -o perf.data -- "${@:3}" >/dev/null 2>&1
    if [[ $1 == 0x* ]]; then
        local file
        file=$(perf script -i perf.data -G -F ip,dso | sed -n "s|.*(\(.*/$2\))\$|\1|p" | sort -u)
        span=$(readelf --debug-dump=frames "$file" | sed -n "s/.* pc=0*\(${1#0x}\)\.\.0*/\1 /p")
    fi
    DEBUGINFOD_URLS='' perf script -i perf.data -F ip,sym,dso --no-inline | awk -v name="$1" -v object="$2" -v span="$span" '
        function padded(hex) { return sprintf("%16s", hex) }
        BEGIN { split(span, ends, " ") }
        !NF { all += frames > 0; held += is_held; frames = is_held = 0; next }
        { frames++ }
        span == "" && $2 == name { is_held = 1 }
        span != "" && index($0, object) && padded($1) >= padded(ends[1]) && padded($1) < padded(ends[2]) { is_held = 1 }
        END { print held / all }'
}

# confirm TITLE CONFIG RUNNER, where RUNNER N prints perf's share at that size, given the function and its object.
confirm() {
    local wall_s far name object predicted seen
    wall_s=$(seconds_for simsweep why "$2" -o "$1")
    far=$(lead "$1" '4 * .functions[0].points[-1].n')
    read -r name object < <(lead "$1" '.lead_function | "\(.name) \(.object)"')
    predicted=$(lead "$1" ".functions[] | select(.name == \"$name\") | .share_at" --at "$far" | head -1)
    seen=$("$3" "$far" "$name" "$object")
    row "why on $1" "$(calculate "$wall_s" %.1f) s, $name: $(calculate "100 * $predicted" %.0f)% predicted at $far, $(calculate "100 * $seen" %.0f)% by perf" \
        "25 s, and at least half the share" "$wall_s <= 25 && $seen >= $predicted / 2"
}

sumo_words=(sumo -n net.xml -r trips.xml --end 600 --xml-validation never --no-step-log --no-warnings)

sumo_at() {
    sh "$simulators/sumo_city.sh" "$(calculate "sqrt($1 / 4)" %.0f)" "$1" 1
    perf_share "$2" "$3" "${sumo_words[@]}"
}

sumo() {
    printf '%s\n' '[target]' "setup = sh $simulators/sumo_city.sh {grid} {n} 1" "command = ${sumo_words[*]}" \
        '[production]' 'grid = round(sqrt(n / 4))' '[sweep city]' 'n = 100..1600' >sumo.ini
    confirm SUMO sumo.ini sumo_at
}

calculix_at() {
    local side
    side=$(calculate "$1 ^ (1 / 3)" %.0f)
    python3 "$simulators/calculix_block.py" "$side" "$side" "$side" SPOOLES >job.inp
    perf_share "$2" "$3" ccx job
}

calculix() {
    printf '%s\n' '[target]' "setup = python3 $simulators/calculix_block.py {x} {x} {x} SPOOLES > job.inp" 'command = ccx job' \
        '[production]' 'x = round(cbrt(n))' 'actual_n = x^3' '[sweep block]' 'n = 64..4096' >calculix.ini
    confirm CalculiX calculix.ini calculix_at
}

lammps_at() {
    local cells
    cells=$(calculate "($1 / 4) ^ (1 / 3)" %.0f)
    perf_share "$2" "$3" lmp -in "$ROOT/configs/lammps/melt.in" -log none -var cells "$cells" -var density "$(calculate "4 * $cells ^ 3 / 5500")"
}

lammps() {
    confirm LAMMPS "$ROOT/configs/lammps/atoms.ini" lammps_at
}

declare -A programs=([foraging]=valgrind [sumo]=sumo [calculix]=ccx [lammps]=lmp)
for part in ${PARTS:-foraging sumo calculix lammps}; do
    if [[ -z $(type -P "${programs[$part]}") || $part == @(sumo|calculix) && ! -d $simulators ]]; then
        note_row "why on $part" "skipped: it needs ${programs[$part]} and its input"
    else
        $part
    fi
done
