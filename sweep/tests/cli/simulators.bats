#!/usr/bin/env bats
load common

# Runs a shipped config with its ranges cut down to that one.
run_small() {
    cp -r "$ROOT/configs/$1" "deck with spaces"
    sed -i "s/^n = .*/n = $2\npoints = 4/" "deck with spaces"/*.ini
    run -0 --separate-stderr simsweep run "deck with spaces"/*.ini --json -r 1 --out out
}

@test "LAMMPS: neighbours per atom tell constant density from a fixed box" {
    needs lmp
    run_small lammps 256..2048
    json '[.sweeps[].axis.status] == ["matches", "differs"] and .sweeps[1].axis.probes == ["neighbours"]'
    json '.sweeps[0] | [.points[].n] == [256, 500, 864, 2048] and [.systems[].name] == ["pair", "neighbour_lists", "(other)"]'
}

@test "ngspice: fill-in tells a ladder from a mesh" {
    needs ngspice
    run_small ngspice 25..400
    json '[.sweeps[].axis.status] == ["matches", "differs"] and .sweeps[1].axis.probes == ["fill_in"]'
}
