#!/usr/bin/env bats
load common

@test "help and version go to stdout, with examples" {
    run -0 --separate-stderr simsweep --version
    [[ $output == "simsweep "[0-9]* ]]
    run -0 --separate-stderr simsweep --help
    [[ $output == *Examples:* ]]
    for command in run check ceiling gate report compare demo init describe; do
        run -0 --separate-stderr simsweep "$command" --help
        [[ $output == "Usage: simsweep $command"*Examples:* ]]
    done
    run -0 simsweep help config
    said repetitions
}

@test "a mistyped command or flag is exit 2, with the nearest" {
    run -2 simsweep
    run -2 simsweep rnu
    said "did you mean 'run'"
    run -2 simsweep run --budgt 1s -n 1 -- true '{n}'
    said "did you mean '--budget'"
    run -2 simsweep run -n 1 --budget 33 -- true '{n}'
    said "--budget: found '33'"
    run -2 simsweep run -n
    said "needs a value"
    run -2 simsweep run -n 1..4 true '{n}'
    said "put -- before"
    run -2 simsweep run -- true '{n}'
    said "add -n"
    [ ! -e results ]
}

@test "a bad config is exit 2 with file and line, before anything runs" {
    config <<'END'
[target]
command = touch ran{n}
expect = (unclosed
[sweep a]
n = 1..4
END
    run -2 simsweep run job.ini
    said "job.ini:3: expect:"
    run -2 simsweep run absent.ini
    said "absent.ini: cannot read it"
    run -2 simsweep run .
    run -2 simsweep run job.ini --timeout 1s
    [ "$(ls)" = job.ini ]
}

@test "check lists the points, measures nothing, and is strict on request" {
    run -0 --separate-stderr simsweep check --json "$ROOT/configs/foraging.ini"
    json '[.sweeps[].axis.status] == ["matches", "differs"]'
    json '.sweeps[1] | .axis.parameters == ["foragers"] and .points[6].n == 1000000 and .points[6].params.targets == 600000'
    run -1 simsweep check --strict "$ROOT/configs/foraging.ini"
    run -0 simsweep check --strict "$ROOT/configs/adaptive.ini"
    run -1 simsweep check --strict -n 1..9 -- true '{n}'
    [ ! -e results ]
}

@test "every shipped config passes check" {
    while IFS= read -r file; do
        simsweep check "$file"
    done < <(find "$ROOT/configs" -name '*.ini' ! -name my_sim.ini ! -name boxes.ini)
}

@test "init writes a config that runs, and never overwrites one" {
    run -0 simsweep init
    sed -i 's/^n = 1k..1M/n = 1k..4k/' sweep.ini
    run -0 --separate-stderr simsweep run sweep.ini --json -r 1 --no-plots
    json '.sweeps[0].axis.status == "matches" and all(.sweeps[0].points[]; .samples == 1)'
    run -2 simsweep init
    grep -q '^n = 1k..4k' sweep.ini
}

@test "completion offers each command's own flags" {
    simsweep help --format bash >completion
    # shellcheck disable=SC2016
    run -0 bash -c '. ./completion; COMP_WORDS=(simsweep gate --j); COMP_CWORD=2; _simsweep simsweep; echo "${COMPREPLY[@]}"'
    [ "$output" = "--json --junit" ]
}
