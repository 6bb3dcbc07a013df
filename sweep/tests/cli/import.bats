#!/usr/bin/env bats
# `simsweep report` on other tools' results, and on stored runs that have been through other hands.
load common

FIXTURES=$BATS_TEST_DIRNAME/../fixtures/import

@test "a CSV of scale and time gives its exponent, in any unit and however it was saved" {
    printf '%s\n' n,seconds 1000,0.11 2000,0.12 4000,0.14 8000,0.18 16000,0.26 >plain.csv
    printf '%s\n' 'n,time [ns]' 1k,11e7 2k,12e7 4k,14e7 8k,18e7 16k,26e7 >nanoseconds.csv
    for file in plain.csv nanoseconds.csv "$FIXTURES/spreadsheet.csv"; do
        run -0 --separate-stderr simsweep report "$file" --json
        json '.sweeps[0] | [.points[] | .n, .min_s] == [1000, 0.11, 2000, 0.12, 4000, 0.14, 8000, 0.18, 16000, 0.26]'
        json '.sweeps[0].exponent.value - 1 | fabs < 0.05'
    done
}

@test "columns apart by spaces are read under a comment, or with no header once flags name them" {
    printf '%s\n' '# n time_s' '1000  0.1' '2000  0.2' '4000  0.4' >times.dat
    tail -n +2 times.dat >bare.dat
    run -2 simsweep report bare.dat
    said "--scale 1 --time 2 --unit s"
    for arguments in times.dat "bare.dat --scale 1 --time 2 --unit s"; do
        read -ra words <<<"$arguments"
        run -0 --separate-stderr simsweep report "${words[@]}" --budget 1m30s --json
        json '.budget_s == 90 and [.sweeps[0].points[] | .n, .min_s] == [1000, 0.1, 2000, 0.2, 4000, 0.4]'
    done
}

@test "results can come through a pipe" {
    run -0 --separate-stderr simsweep report <(cat "$FIXTURES/hyperfine.json") --json
    json '[.sweeps[].name] == ["head -c 1000 -n {n} /dev/null", "test {n} -lt 100"]'
}

@test "compare tells results from configs by their content" {
    printf '%s\n' n,seconds 1,1 2,2 >x.dat
    run -0 --separate-stderr simsweep compare x.dat <(cat x.dat) --json
    json '.format == 1'
}

@test "an ambiguous file exits 2 and names the flag that settles it" {
    run -2 simsweep report "$FIXTURES/table.csv"
    said "table.csv:1: several columns could be the scale (atoms, cells)"
    run -0 --separate-stderr simsweep report "$FIXTURES/table.csv" --scale atoms --json
    json '[.sweeps[].name] == ["lattice", "tree, 2-D"] and .sweeps[0].points[0].params == {atoms: 1000, cells: 250}'

    printf '%s\n' 'n;kind;cost' '1;a;1,500' '1;b;2,500' '2;a;3,000' '2;b;5,000' >costs.csv
    flags=()
    for next in --time=cost --decimal=comma --unit=ms --group=kind; do
        run -2 simsweep report costs.csv "${flags[@]}"
        said "${next%=*}"
        flags+=("${next%=*}" "${next#*=}")
    done
    run -0 --separate-stderr simsweep report <(cat costs.csv) "${flags[@]}" --json
    json '[.sweeps[] | .name, .points[0].min_s] == ["a", 0.0015, "b", 0.0025]'
}

@test "a failed run is no minimum, and is counted" {
    run -0 simsweep report "$FIXTURES/table.csv" --scale atoms
    said "1 of 10 runs failed"
    run -0 --separate-stderr simsweep report "$FIXTURES/table.csv" --scale atoms --budget 1s --json
    json '.sweeps[0].points[4] | .min_s == 0.2605 and .samples == 1 and .verdict == "under"'
}

@test "a file that has only means says so" {
    run -0 --separate-stderr simsweep report "$FIXTURES/gbench_aggregates.json" --json
    json '.only_means and .sweeps[0].name == "BM_Sum"'
}

@test "the installed hyperfine's JSON and CSV give the same minima" {
    needs hyperfine
    hyperfine -N --runs 3 -L size 1,10,100 'seq 1 {size}' 'seq 10 {size}' --export-json times.json --export-csv times.csv
    minima='[.sweeps[] | .name, (.points[] | .n, .min_s)]'
    run -0 --separate-stderr simsweep report times.json --json
    json '[.sweeps[].name] == ["seq 1 {size}", "seq 10 {size}"]'
    from_json=$(jq "$minima" <<<"$output")
    run -0 --separate-stderr simsweep report times.csv --json
    json --argjson expected "$from_json" "$minima == \$expected"
}

@test "a run's samples.csv alone gives the run's points" {
    run -0 --separate-stderr simsweep run -n 1,10,100 --out stored --json -- seq '{n}'
    points='[.sweeps[] | .name, (.points[] | .n, .min_s, .mean_s, .samples, .max_rss_bytes)]'
    from_run=$(jq "$points" <<<"$output")
    run -0 --separate-stderr simsweep report stored/samples.csv --json
    json --argjson expected "$from_run" "$points == \$expected"
}

@test "a grid in a samples.csv is not taken for a sweep" {
    printf '%s\n' '[target]' 'command = seq {a} {b}' '[production]' 'a = 1' 'b = n' '[measure]' 'repetitions = 1' \
        '[grid g]' 'n = 10' 'a = 1, 2' 'b = 3, 4' '[sweep s]' 'n = 10, 20' >grid.ini
    run -0 simsweep run grid.ini --out stored
    run -0 --separate-stderr simsweep report stored/samples.csv --json
    json '[.sweeps[].name] == ["s"]'
    run -0 simsweep report stored/samples.csv
    said "The grid 'g' was left out"
    grep -v '^s,' stored/samples.csv >grid.csv
    run -2 simsweep report grid.csv
    said "give the run's folder"
}

@test "a run in format 1 is read, and one in a later format is refused" {
    run -0 --separate-stderr simsweep report "$FIXTURES/format-1" --json
    json '.sweeps[0].points[0] | .min_s == 0.25 and .samples == 2'
    cp -r "$FIXTURES/format-1" later
    sed -i 's/"format": 1/"format": 2/' later/run.json
    run -2 simsweep report later
    said "is in format 2"
}

@test "published results cross their budgets where they are known to" {
    [[ -n "${SIMSWEEP_TEST_DATA:-}" ]] || skip "SIMSWEEP_TEST_DATA is not set"
    run -0 --separate-stderr simsweep report "$SIMSWEEP_TEST_DATA/gbench_ecs_flecs.json" --budget 60Hz --json
    json '.sweeps[0] | .name == "BM_SystemsUpdate" and (.ceiling.n / 170800 - 1 | fabs) < 0.03'
    run -0 --separate-stderr simsweep report "$SIMSWEEP_TEST_DATA/hyperfine_walky_tsp_v6.json" --budget 0.4s --json
    # shellcheck disable=SC2016 # a variable of jq's
    json '.sweeps[0] | ([.points[] | select(.min_s > 0.4)][0].n) as $first | .ceiling.n < $first and .ceiling.n >= $first - 1'
}

@test "a secret is masked in another tool's command, and never in a heading or a size" {
    printf '%s\n' n,seconds,postgres_note 1,1,x 2,2,x >plain.csv
    DB_PASSWORD=postgres run -0 --separate-stderr simsweep report plain.csv --json
    json '[.sweeps[0].points[].min_s] == [1, 2]'
    said postgres_note
    jq -n '{results: [100000, 200000 | {command: "sim -p postgres \(.)", times: [1], parameters: {n: "\(.)"}}]}' >h.json
    DB_PASSWORD=postgres PIN_KEY=100000 run -0 --separate-stderr simsweep report h.json --json
    json '[.sweeps[].points[].n] == [100000, 200000] and (.sweeps | length) == 1'
    [[ $output != *postgres* ]]
}

@test "Google Benchmark's counters and context may be named like hyperfine's keys" {
    jq -n '{context: {command: "./bm"}, benchmarks: [1, 2 | {name: "BM_a/\(.)", real_time: ., time_unit: "s", results: 3}]}' >bm.json
    run -0 --separate-stderr simsweep report bm.json --json
    json '[.sweeps[0].points[].min_s] == [1, 2]'
}
