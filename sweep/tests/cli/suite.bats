#!/usr/bin/env bats
# Several configs in one gate, and what a reviewer is shown.
load common
load repository

# model NAME LINE...: writes NAME.ini, with those lines in [budget].
model() {
    budget "${@:2}"
    mv job.ini "$1.ini"
}

three_models() {
    for name in a b c; do model $name 'max_slowdown = 5%' 'at = 1' 'time = 1h'; done
}

# Prints what shows of a Markdown file before anything is unfolded.
unfolded() {
    sed '/^<details/,/^<\/details/{/<summary>/!d}' "$1"
}

@test "models with one build build once a side, and another build is apart" {
    three_models
    run -0 --separate-stderr simsweep gate a.ini b.ini c.ini --json
    [ "$(count_builds)" = 1 ]
    json '[.gates[] | .config + " " + .verdict] == ["a.ini under", "b.ini under", "c.ini under"]'
    run -0 --separate-stderr simsweep gate a.ini b.ini c.ini --against main --strict --json
    [ "$(count_builds)" = 3 ]
    json '[.gates[].gate.claims[].name] | group_by(.) | map(length) == [3, 3]'
    printf '[env]\nSIZE = {n}\n' >>c.ini
    printf '[env]\nCFLAGS = -O3\n' >>b.ini
    run -0 simsweep gate a.ini b.ini c.ini --against main
    [ "$(count_builds)" = 7 ]
    nothing_is_left
}

@test "each model runs what its own build made, though two builds write one file" {
    three_models
    sed -i 's|^build = .*|build = sh build \&\& sed -i s/1000/9000/ sim|' b.ini
    run -1 --separate-stderr simsweep gate a.ini b.ini c.ini --json
    json '[.gates[].gate.min_s] == [1000, 9000, 1000] and .verdict == "over"'
}

@test "one model's failure stops no other, and the worst status is the suite's" {
    three_models
    sed -i 's/1h/1s/' a.ini
    sed -i 's/^command = .*/command = false {n}/' b.ini
    printf '[target]\ncomand = x\n' >typo.ini
    run -3 --separate-stderr simsweep gate a.ini b.ini typo.ini c.ini --json --out ../out --junit ../j.xml --markdown ../s.md
    json '[.gates[].verdict] == ["over", "failed", "failed", "under"] and (.gates[2].error | test("typo.ini:2"))'
    [ "$(xmllint --xpath 'concat(count(//testsuite), /*/@tests, /*/@failures, /*/@errors)' ../j.xml)" = 4412 ]
    grep -q '^| c.ini | time | under |' ../s.md
    grep -q 'Details of typo.ini' ../out/report.html
    run -0 simsweep report ../out/c
    run -2 simsweep gate typo.ini a.ini
    run -1 simsweep gate c.ini a.ini
    run -1 simsweep gate c.ini a.ini --flip
    run -0 simsweep gate a.ini a.ini --flip --out ../twice
    [ -f ../twice/a-2/samples.csv ]
    run -2 simsweep gate a.ini c.ini --extrap ../e.jsonl
}

@test "a build that fails is tried once a side, and fails only its own models" {
    three_models
    sed -i '/^build/d; /^max_slowdown/d; /^range/d; s/^command = .*/command = echo took {n}/' c.ini
    commit broken
    run -3 --separate-stderr simsweep gate a.ini b.ini c.ini --json
    [ "$(count_builds)" = 1 ]
    echo n >cost
    run -3 --separate-stderr simsweep gate a.ini b.ini c.ini --against main --json
    [ "$(count_builds)" = 3 ]
    json '[.gates[].verdict] == ["failed", "failed", "under"] and all(.gates[:2][]; .error | test("at main.*no such thing"; "m"))'
    said 'c.ini has no max_slowdown'
    nothing_is_left
}

@test "a later model that runs the working tree's file on both sides is refused" {
    three_models
    sed -i "s|-f sim|-f $PWD/sim|" b.ini
    run -2 --separate-stderr simsweep gate a.ini b.ini --against main --json
    json '.gates[0].verdict == "under" and (.gates[1].error | test("not its own"))'
}

@test "a gate's Markdown is a line and a table, and its command repeats the failure" {
    model 'my model' 'max_slowdown = 50%' 'at = 8' 'time = 3h' 'max_exponent = 3' 'memory = 1GB'
    echo '2 * n' >cost
    run -1 simsweep gate 'my model.ini' --against HEAD --max-slowdown 5% --markdown ../s.md --no-plots
    unfolded ../s.md | tee ../shown
    [ "$(head -1 ../shown)" = "**simsweep gate over: 2 claims over, 2 claims held, against HEAD ($(git rev-parse --short=7 HEAD))**" ]
    grep -qE '^\| max_slowdown \| \*\*over\*\* \| [0-9].* \| .*\(\+100%\) \| \+5% \|' ../shown
    grep -q '^| max_exponent | under | 1.00 | 1.00 | 3.00 |' ../shown
    grep -q 'changed most: move' ../shown
    grep -q '^- time: even the minimum' ../shown
    [ "$(tr -d '|' <../shown | wc -w)" -lt 120 ]
    repeat=$(grep '^simsweep gate' ../shown)
    commit '2 * n'
    run -1 bash -c "$repeat --no-plots"
    said 'limit +5%'

    echo n >cost
    run -0 simsweep gate 'my model.ini' --against HEAD^ --markdown ../s.md --no-plots
    run -1 grep -E 'To repeat|changed most' <(unfolded ../s.md)
}

@test "an annotation and the summary give the guilty file and line" {
    needs valgrind
    mkdir src
    cat >src/sim.c <<'END'
#include <stdlib.h>
volatile long sum;
void collide(long n) {
    for (long i = 0; i < PAIRS; i++) sum += i;
}
int main(int count, char **words) { collide(atol(words[1])); }
END
    echo '100 * n' >pairs
    # shellcheck disable=SC2016
    printf '%s\n' '[target]' 'build = cc -g "-DPAIRS=$(cat ../pairs)" sim.c -o sim' 'command = ./sim {n}' '[measure]' \
        'metric = instructions' '[budget]' 'range = 200, 400, 800, 1600' 'max_exponent = 1.3' 'max_slowdown = 5%' >src/job.ini
    commit n
    echo 'n * n' >pairs
    GITHUB_ACTIONS=true GITHUB_WORKSPACE=$PWD GITHUB_STEP_SUMMARY=../s.md run -1 simsweep gate src/job.ini --against main --no-plots
    said '::error title=simsweep max_exponent,file=src/sim.c,line=4::'
    said '::error title=simsweep max_slowdown,file=src/sim.c,line=4::'
    unfolded ../s.md | tee ../shown | grep -q 'collide at sim.c:4 grows as n^2'
    grep -qE 'changed most: collide at sim.c:4, [0-9].* before and [0-9]' ../shown
    [ "$(tr -d '|' <../shown | wc -w)" -lt 120 ]
}

@test "a claim with no guilty line is annotated at its config" {
    three_models
    sed -i 's/1h/1s/' b.ini
    GITHUB_ACTIONS=true GITHUB_WORKSPACE=$PWD run -1 simsweep gate a.ini b.ini
    said '::notice title=simsweep a.ini time::'
    said '::error title=simsweep b.ini time,file=b.ini::'
}

@test "the starters pass their own gates" {
    simsweep init
    run -0 simsweep gate sweep.ini
    simsweep init --plugin mine | grep '^  cc ' | sh
    run -0 simsweep gate mine.ini
}

@test "an example can be named from anywhere, but not in place of the user's own" {
    run -0 simsweep check configs/grid.ini
    said "Example:  $ROOT/configs/grid.ini"
    run -2 simsweep check configs/absent.ini
    mkdir configs
    run -2 simsweep gate configs/gate.ini
}
