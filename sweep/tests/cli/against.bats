load common
load repository

@test "every run records its commit, and whether the tree was dirty" {
    budget '[sweep s]' 'n = 1, 2'
    commit n
    run -0 --separate-stderr simsweep run job.ini -r 1 --json --no-plots --out ../clean
    json ".commit == \"$(git rev-parse HEAD)\" and .dirty == false"
    echo '2 * n' >cost
    run -0 --separate-stderr simsweep run job.ini -r 1 --json --no-plots
    json '.dirty and .sweeps[0].points[0].min_s == 2000'
    rm -rf .git
    run -0 --separate-stderr simsweep run job.ini -r 1 --json --no-plots
    json '.commit == null and .dirty == null'
    run -0 simsweep report ../clean --json
    json '.commit | length == 40'
}

@test "a failed build shows its output and is exit 3, on either side" {
    commit broken
    run -3 simsweep gate job.ini --against HEAD~1 --flip
    said 'no such thing'
    commit n
    run -3 simsweep gate job.ini --against HEAD~1 --junit ../junit.xml
    said 'no such thing'
    grep -q 'errors="1"' ../junit.xml
    nothing_is_left
}

@test "the working tree passes in four turns, and fails once it is slower" {
    echo '1.03 * n' >cost
    run -0 --separate-stderr simsweep gate job.ini --against main --strict --json --no-plots
    json '.gate.verdict == "under" and ([.gate.claims[0].sizes[].samples] | unique) == [4]'
    run -1 simsweep gate job.ini --against main --flip --no-plots
    echo 'n * (n == 8 ? 1.73 : 1)' >cost
    run -1 simsweep gate job.ini --against main --junit ../junit.xml --markdown ../gate.md --out ../out
    said '+73%'
    said 'n = 8'
    said 'changed most: move'
    grep -q 'name="max_slowdown"' ../junit.xml
    grep -q 'failures="1"' ../junit.xml
    grep -q '+73%' ../gate.md
    grep -q '+73%' ../out/report.html
    grep -q '>at main<' ../out/report.html
    run -0 simsweep gate job.ini --against main --flip --no-plots
}

@test "a slowdown at the very limit is inconclusive, which only --strict fails" {
    echo '1.05 * n' >cost
    run -0 simsweep gate job.ini --against main --no-plots
    said inconclusive
    run -1 simsweep gate job.ini --against main --strict --no-plots
}

@test "a steeper curve fails though it is faster so far, and a cheaper start-up does not" {
    echo 'n * n / 10' >cost
    run -1 simsweep gate job.ini --against main --no-plots
    said 'the exponent has risen by 1.00'
    commit '5 + n'
    echo n >cost
    run -0 simsweep gate job.ini --against main --strict --no-plots
}

@test "the other claims are still checked, and a crash is never a regression" {
    budget 'max_slowdown = 5%' 'at = 8' 'time = 7000s'
    run -1 --separate-stderr simsweep gate job.ini --against main --json --no-plots
    json '[.gate.claims[].verdict] == ["over", "under"]'
    run -0 simsweep gate job.ini --against main --budget 9000s --no-plots
    budget 'max_slowdown = 5%'
    echo crash >cost
    run -3 simsweep gate job.ini --against main --no-plots
    said 'status 9'
}

@test "what could only pass is refused" {
    run -2 simsweep gate job.ini
    said --against
    run -2 simsweep gate job.ini --against main --max-slowdown 5
    said 5%
    run -2 simsweep gate job.ini --against mian
    sed -i "s|-f sim|-f $PWD/sim|" job.ini
    run -2 simsweep gate job.ini --against main
    said '{here}/sim'
    budget
    run -2 simsweep gate job.ini --against main
    said max_slowdown
}

@test "the checkout, index, stash and hooks are left alone" {
    printf '#!/bin/sh\ntouch "%s/hooked"\n' "$BATS_TEST_TMPDIR" | tee .git/hooks/post-checkout >.git/hooks/post-index-change
    echo '3 * n' >cost
    git stash -q
    echo '2 * n' >cost
    git add cost
    echo '1 * n' >cost
    touch build
    chmod +x .git/hooks/post-checkout .git/hooks/post-index-change
    before=$(snapshot)
    run -0 env GIT_INDEX_FILE="$PWD/.git/index" simsweep gate job.ini --against main --no-plots
    [ "$(snapshot)" = "$before" ]
    [ ! -e ../hooked ]
    nothing_is_left
}

@test "nothing is left after Ctrl-C, or even after being killed" {
    # shellcheck disable=SC2016
    echo '[ ! -e hang ] || { echo $$ >"$BUILDS.pid"; exec sleep 100; }' >>build
    touch hang
    commit n
    rm hang
    for signal in TERM KILL; do
        rm -f "$BUILDS.pid"
        simsweep gate job.ini --against main 3>&- &
        eventually test -s "$BUILDS.pid"
        run ! nothing_is_left
        kill -$signal $!
        wait $! || true
        [ $signal = KILL ] || nothing_is_left
        eventually nothing_is_left
        eventually is_gone "$(cat "$BUILDS.pid")"
    done
}

@test "a config in a subfolder builds with each commit's own submodules and tags" {
    git init -q -b main ../library
    (cd ../library && commits n '2 * n')
    git -c protocol.file.allow=always submodule -q add ../library 'the library'
    mkdir perf
    git mv build job.ini perf
    sed -i '1i git describe --tags && cp "../the library/cost" . || exit' perf/build
    git -C 'the library' checkout -q HEAD~1
    commit n
    git tag v1
    run -0 simsweep gate perf/job.ini --against v1 --strict --no-plots
    git -C 'the library' checkout -q main
    run -1 simsweep gate perf/job.ini --against v1 --no-plots
    said '+100%'
}

@test "a shallow clone is told the fetch that it needs" {
    git checkout -q -b change
    commits n '2 * n'
    for base in origin/main main HEAD~2; do
        cd "$BATS_TEST_TMPDIR"
        rm -rf clone
        git clone -q --depth 1 --branch change "file://$PWD/repo" clone
        cd clone
        run -2 simsweep gate job.ini --against $base
        eval "git ${output##*run: git }"
        run -1 simsweep gate job.ini --against $base --no-plots
    done
}

@test "compare takes the same limit for stored runs" {
    budget '[sweep s]' 'n = 1, 2, 4'
    simsweep run job.ini -r 3 --no-plots --out ../before
    echo '1.5 * n' >cost
    simsweep run job.ini -r 3 --no-plots --out ../after
    run -0 simsweep compare ../before ../after
    run -1 simsweep compare ../before ../after --max-slowdown 5% --junit ../junit.xml
    said '+50%'
    grep -q 'failures="1"' ../junit.xml
    run -0 simsweep compare ../before ../after --max-slowdown 5% --flip
    run -0 --separate-stderr simsweep compare ../before ../after --max-slowdown 70% --strict --json
    json '.gate.verdict == "under"'
    run -2 simsweep compare ../before ../after --strict
}

@test "--quiet hides the builds, and one side of a contest is not resumed alone" {
    run -0 simsweep gate job.ini --against main --no-plots --quiet --out ../out
    [[ $output != *building* ]]
    sed -i 's/"complete": *true/"complete": false/' ../out/b/run.json
    run -2 simsweep run --resume ../out/b
    said 'in turns'
}
