#!/usr/bin/env bats
# Runs that earlier releases stored. They are never regenerated: every later release must read them whole.
load common

@test "a run of format 1 is read whole" {
    run -0 --separate-stderr simsweep report "$ROOT/sweep/tests/fixtures/format-1" --json
    json '.complete and .budget_s == 0.1 and .clock == "solve" and .machine.cpu_model == "AMD EPYC"'
    json '.sweeps[0] | .name == "held, \"wrongly\" <b>" and [.points[].n] == [1, 2, 4, 8, 16, 32]'
    json '.sweeps[0] | [.points[].min_s] == [0.002, 0.004, 0.008, 0.016, 0.032, null] and .systems[0].name == "solve"'
    json '.sweeps[0].points | .[0].samples == 2 and .[0].params.mode == "-O2" and .[0].probes.fill == 2'
    json '.sweeps[0].points[5] | .verdict == "failed" and .detail == "the command exited with status 1"'
    json '.sweeps[0].axis | .parameters == ["load"] and .probes == ["fill"] and .understates_by == 8'
    json '.production.points[4].min_s == 0.256 and (.grids[0].points | length) == 9'
    said "remove line 27"
}

@test "a profile that 0.2.0 stored is read whole, and drawn" {
    run -0 --separate-stderr simsweep report "$ROOT/sweep/tests/fixtures/release-0.2.0/profile" --json --out drawn
    json '.complete and [.sweeps[0].functions[:2][] | [.line, (.exponent.value | round)]] == [[4, 2], [3, 1]]'
    json '.sweeps[0].functions[0] | .name == "pairs" and [.points[].instructions] == [60005, 240005, 960005, 3840005]'
    grep -q pairs drawn/report.html
}

@test "a study that 0.2.0 stored is read whole" {
    run -0 --separate-stderr simsweep report "$ROOT/sweep/tests/fixtures/release-0.2.0/study" --json
    json '.complete and [.scalings[0].points[] | [.min_s, .samples, .verdict]] == [[1, 2, "over"], [0.55, 2, "under"]]'
}

@test "a history that 0.2.0 stored is read whole" {
    run -0 --separate-stderr simsweep history "$ROOT/sweep/tests/fixtures/release-0.2.0/history" --json
    json '.complete and .interleaved and [.commits[].cost.value] == [0.1, 0.1001, 0.4]'
    json '[.commits[1:][].step.sizes[0] | [.samples, .verdict]] == [[4, "under"], [9, "over"]]'
}

@test "the reference run is read whole" {
    run -0 --separate-stderr simsweep report "$ROOT/results/reference" --json
    json '.complete and [.sweeps[].axis.status] == ["matches", "differs"] and all(.sweeps[].points[]; .samples >= 2)'
}
