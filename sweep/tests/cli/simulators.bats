#!/usr/bin/env bats
load common

# Runs a shipped config with its ranges cut down to that one.
run_small() {
    cp -r "$ROOT/configs/${1%/*}" "deck with spaces"
    sed -i "/^points = /d; s/^n = .*/n = $2\npoints = 4/" "deck with spaces/${1#*/}.ini"
    run -0 --separate-stderr simsweep run "deck with spaces/${1#*/}.ini" --json -r 1 --out out
}

@test "LAMMPS: neighbours per atom tell constant density from a fixed box" {
    needs lmp
    run_small lammps/atoms 256..2048
    json '[.sweeps[].axis.status] == ["matches", "differs"] and .sweeps[1].axis.probes == ["neighbours"]'
    json '.sweeps[0] | [.points[].n] == [256, 500, 864, 2048] and [.systems[].name][:6] == ["Pair", "Neigh", "Comm", "Output", "Modify", "Other"]'
}

@test "ngspice: fill-in tells a ladder from a mesh" {
    needs ngspice
    run_small ngspice/nodes 25..400
    json '[.sweeps[].axis.status] == ["matches", "differs"] and .sweeps[1].axis.probes == ["fill_in"]'
    json '[.sweeps[0].systems[].name] == ["load", "reorder", "factor", "solve", "(other)"]'
}

@test "a Python model is measured by the tick and by phase" {
    needs python3
    PYTHONPATH=$ROOT/configs/python python3 -B "$ROOT/sweep/tests/python/test_flock.py"
    run_small python/flock 10..80
    json '.per_tick and (.sweeps[0] | [.systems[].name] == ["sort", "align", "move"] and all(.points[]; .worst_tick_s >= .min_s))'
}

@test "Box2D: contacts tell a pile from boxes spread out, and each phase has a curve" {
    c++ -E -x c++ - <<<'#include <box2d/box2d.h>' >/dev/null 2>&1 || skip "Box2D is not installed"
    CPATH=$ROOT/sweep/include run_small box2d/boxes 50..400
    json '[.sweeps[].axis.status] == ["matches", "differs"] and .sweeps[1].axis.probes == ["contacts_per_box"]'
    json '.sweeps[0].systems | length == 7 and .[0].name == "collide" and .[6].name == "(other)"'
}
