#!/usr/bin/env bash
# The serial share's interval on generated studies, and speed-ups on real jobs beside hyperfine's minima.
# STUDIES and RUNS lower the effort.
source "$(dirname "$0")/common.bash"

bench_scaling "${STUDIES:-1000}"
runs=${RUNS:-15}
if (($(nproc) < 2)); then
    note_row "speed-ups on real jobs" "not measured: it takes two CPUs"
    exit
fi

# agree WHAT COMMAND, which has {workers}. Both tools go round twice, so that a slow spell is not one's alone.
agree() {
    local ours theirs
    printf '[target]\ncommand = %s\n[scaling s]\nworkers = 1, 2\n' "$2" >study.ini
    for round in 1 2; do
        simsweep run study.ini -r $(((runs + 1) / 2)) --json --no-plots >"ours$round.json" 2>stderr || { cat stderr >&2 && return 1; }
        hyperfine --warmup 1 --runs $(((runs + 1) / 2)) -L workers 1,2 --export-json "theirs$round.json" "$2" >/dev/null 2>&1
    done
    ours=$(jq -s '[.[].scalings[0].points | map(.min_s)] | transpose | map(min) | .[0] / .[1]' ours?.json)
    theirs=$(jq -s '[.[].results | map(.min)] | transpose | map(min) | .[0] / .[1]' theirs?.json)
    row "speed-up of $1" "$(calculate "$ours" %.3f); hyperfine $(calculate "$theirs" %.3f)" "within 3%" \
        "$ours / $theirs < 1.03 && $theirs / $ours < 1.03"
}

steps=$(steps_for 0.1)
agree "arithmetic, a third of it serial" "job $steps && job \$((2 * $steps / {workers})) 1 {workers}"
agree "the ecosystem" "ecosim run --foragers 80000 --targets 120000 --ticks 10 --threads {workers}"
if command -v lmp >/dev/null && command -v mpirun >/dev/null; then
    export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMP_NUM_THREADS=1
    agree "LAMMPS under mpirun" "mpirun --oversubscribe -np {workers} lmp -in '$ROOT/configs/lammps/melt.in' -log none -var cells 14"
fi
