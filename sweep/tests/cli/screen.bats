#!/usr/bin/env bats
# What reaches the terminal, and the names that people see.
load common

# Prints all that the command leaves on a terminal from either stream, without the progress that it erases.
on_terminal() {
    script -qec "$*" /dev/null | tr -d '\r' | sed -z 's/.*\x1b\[[JK]//'
}

# A job whose printed time is 1 us for each of size x depth.
job() {
    config <<INI
[target]
command = sh -c 'echo took \$(({size} * {depth})) us'
clock = took
[timers]
took = took ([0-9]+ us)
[budget]
time = 10ms
at = 1k
[production]
size = n
depth = floor(n / 10)
[measure]
repetitions = 2
[report]
title = Harbour <model>
scale = ships
[sweep shallow]
n = 100..1k
depth = 3
$1
INI
}

@test "make run leaves at most 50 lines on a terminal, with its warning once" {
    run -0 on_terminal simsweep run "$ROOT/configs/foraging.ini"
    said "Verdict:"
    said "Pictures:"
    # make adds the command's own line.
    [ "$(wc -l <<<"$output")" -le 49 ]
    [ "$(grep -c 'foragers is held' <<<"$output")" -eq 1 ]
    run -0 simsweep report --full results/*
    [ "$(wc -l <<<"$output")" -gt 50 ]
    said food_spawn
}

@test "one curve leaves at most 25 lines, however many points it has" {
    run -0 on_terminal simsweep run -n 1k..1M --points 30 --repetitions 2 --budget 1s --at 1G -- true '{n}'
    said "--full has"
    [ "$(wc -l <<<"$output")" -le 25 ]
    job
    for command in run ceiling check; do
        run -0 on_terminal simsweep "$command" job.ini
        said "wrong axis"
        [ "$(wc -l <<<"$output")" -le 25 ]
    done
}

@test "a warning goes to stderr only if that is somewhere else" {
    job
    run -0 --separate-stderr simsweep run job.ini -q --no-plots --out stored
    [[ $output == *"wrong axis"* && ${stderr:?} == *"wrong axis"* ]]
    run -0 simsweep report stored
    [ "$(grep -c 'depth is held' <<<"$output")" -eq 1 ]
}

@test "the title and the scale are in the report, the page and the pictures of a stored run" {
    job
    simsweep run job.ini -q --no-plots --out stored
    run -0 simsweep report stored --out again
    said "Harbour <model>; timed by took; budget 10 ms, at ships = 1,000"
    [[ $output != *" n = "* ]]
    grep -q '<h1>Harbour &lt;model&gt;</h1>' again/report.html
    grep -q '>ships<' again/overview.svg
    run ! grep -q 'job.ini\|of the config' again/overview.svg
}

@test "a what-if keeps its status and its mark, drops the advice, and passes check --strict" {
    job 'what_if = no'
    run -1 simsweep check --strict job.ini
    said "remove line"
    job 'what_if = yes'
    run -0 simsweep check --strict job.ini
    simsweep run job.ini -q --no-plots --out stored
    run -0 simsweep report stored
    said "(!)"
    run -0 --separate-stderr simsweep report stored --json
    json '.sweeps[0].axis | .status == "differs" and .what_if and (.warning | test("wrong axis") and (test("remove") | not))'
    job 'what_if = maybe'
    run -2 simsweep check job.ini
    said "found 'maybe', expected yes or no"
}
