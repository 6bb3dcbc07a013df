#!/usr/bin/env bats
# Each side of a comparison runs its own code, or the comparison is refused with what mends it.
# shellcheck disable=SC2016,SC2030,SC2031
load common
load repository

# target BUILD COMMAND [LINE...]: job.ini with that build, which may be empty, and more lines after [target].
target() {
    printf '%s\n' '[timers]' 'solve = took (\S+)' '[measure]' 'patience = 10ms' '[budget]' 'range = 2, 4' \
        'max_slowdown = 5%' '[target]' 'clock = solve' "${1:+build = $1}" "command = $2" "${@:3}" >job.ini
}

# A C simulator, whose cost is in the file `cost`, in a first commit.
c_project() {
    printf '%s\n' 'double cost(double n) { return' '#include "cost"' '; }' >cost.c
    printf '%s\n' '#include <stdio.h>' '#include <stdlib.h>' 'double cost(double n);' \
        'int main(int c, char **v) { printf("took %g\n", 1000 * cost(atof(v[1]))); }' >main.c
    printf '%s\n' bin lib data .venv __pycache__ >>.gitignore
    commit n
}

against() {
    simsweep gate job.ini --against main --strict --no-plots "$@"
}

# The same code passes, and code that is four times slower does not.
tells_them_apart() {
    echo n >cost
    run -0 against
    echo '4 * n' >cost
    run -1 against
    said '4.0 times'
    nothing_is_left
}

@test "a program that is found by PATH, through a link or not, is each side's own" {
    c_project
    target 'mkdir -p bin && cc main.c cost.c -o bin/mysim' 'mysim {n}'
    PATH=$PWD/bin:$PATH tells_them_apart
    ln -s "$PWD" ../link
    PATH=$BATS_TEST_TMPDIR/link/bin:$PATH tells_them_apart
}

@test "so is a library that is found by LD_LIBRARY_PATH" {
    c_project
    target 'mkdir -p lib && cc -shared -fPIC cost.c -o lib/libcost.so && cc main.c -Llib -lcost -o sim' './sim {n}'
    LD_LIBRARY_PATH=$PWD/lib tells_them_apart
}

@test "so is what any other variable leads to, but not a folder whose name only starts alike" {
    c_project
    mkdir ../repo-tools
    echo 'exec "$@"' >../repo-tools/launch
    target 'cc main.c cost.c -o sim' 'sh "$TOOLS/launch" "$PROJ/sim" {n}'
    PROJ=$PWD TOOLS=$PWD-tools tells_them_apart
    sed -i 's/"cost"/<cost>/' cost.c
    commit n
    target 'cc $CPPFLAGS main.c cost.c -o sim' './sim {n}'
    CPPFLAGS="-DX -I$PWD -DY" tells_them_apart
}

@test "so are the sources at a Makefile's PWD" {
    printf 'sim:\n\tcc $(PWD)/main.c $(PWD)/cost.c -o $@\n' >Makefile
    c_project
    target 'make -B' './sim {n}'
    tells_them_apart
}

python_project() {
    needs python3
    mkdir -p src/flock
    touch src/flock/__init__.py
    echo 'def cost(n): return n' >src/flock/model.py
    printf '%s\n' 'import sys, flock.model' 'print("took", 1000 * flock.model.cost(int(sys.argv[1])))' >run.py
    c_project
    echo 'def cost(n): return 4 * n' >src/flock/model.py
    PYTHON=$(python3 -c 'import sys; print(sys.executable)')
}

@test "so is a package that is found by PYTHONPATH" {
    python_project
    target '' "$PYTHON run.py {n}"
    PYTHONPATH=$PWD/src run -1 against
    said '4.0 times'
    git checkout -q src
    PYTHONPATH=$PWD/src run -0 against
}

@test "an editable install is refused, in history and bisect too, and the line that is given mends it" {
    python_project
    "$PYTHON" -m venv --without-pip ../venv
    echo "$PWD/src" >"$(echo ../venv/lib/python*/site-packages)/__editable__.flock.pth"
    target '' "$BATS_TEST_TMPDIR/venv/bin/python run.py {n}"
    run -2 against
    said "$PWD/src/flock/"
    said "add 'PYTHONPATH = {here}/src' to [env]"
    commit n
    for command in history bisect; do
        run -2 simsweep $command job.ini HEAD~1..
        said 'PYTHONPATH = {here}/src'
    done
    printf '%s\n' '[env]' 'PYTHONPATH = {here}/src' >>job.ini
    run -1 simsweep gate job.ini --against HEAD~1 --no-plots
    said '4.0 times'
}

@test "an absolute path to a source or a product is refused, and {here} mends it" {
    c_project
    commit n
    target "cc main.c $PWD/cost.c -o sim" './sim {n}'
    run -2 against
    said "$PWD/cost"
    said '{here}/cost'
    target 'cc main.c cost.c -o sim' "$PWD/sim {n}"
    run -2 against
    said '{here}/sim'
    target "cc main.c cost.c -o new && cp new $PWD/sim" './sim {n}'
    run -2 simsweep history job.ini HEAD~1..
    said "stopped before its build wrote $PWD/sim"
    target 'cc main.c {here}/cost.c -o {here}/sim' '{here}/sim {n}'
    tells_them_apart
}

@test "one build folder outside the tree is refused, and a log there is not" {
    c_project
    mkdir ../one
    commit '4 * n'
    target "cc main.c cost.c -o sim && cp sim $BATS_TEST_TMPDIR/one" "$BATS_TEST_TMPDIR/one/sim {n}"
    for command in 'gate job.ini --against HEAD~1' 'history job.ini HEAD~1..' 'bisect job.ini HEAD~1..'; do
        # shellcheck disable=SC2086
        run -2 simsweep $command
        said "$BATS_TEST_TMPDIR/one/sim"
        said '{here}'
    done
    commit n
    target "cc main.c cost.c -o sim && echo >>$BATS_TEST_TMPDIR/one/log" './sim {n}'
    tells_them_apart
}

@test "so is one that remembers whose it is, as CMake's does, but a cache does not hide a broken commit" {
    c_project
    commits n broken
    export OUT=$BATS_TEST_TMPDIR/owner
    echo '[ -e "$OUT" ] || pwd >"$OUT"; [ "$(cat "$OUT")" = "$PWD" ] || { cat "$OUT"; exit 1; }' >../configure
    target "sh $BATS_TEST_TMPDIR/configure && cc main.c cost.c -o sim" './sim {n}'
    run -2 simsweep history job.ini HEAD~2..HEAD~1
    said "failed to build from $OUT"
    target 'cat "$OUT" >/dev/null && echo >"$OUT" && cc main.c cost.c -o sim' './sim {n}'
    run -3 simsweep history job.ini HEAD~2.. --no-plots
    said broken
}

@test "make install is stopped before the old program replaces the new, even if that was up to date" {
    printf '.SUFFIXES:\ninstall: $(PREFIX)/sim\n$(PREFIX)/sim: cost\n\tcc main.c cost.c -o sim && install -D sim $@\n' >Makefile
    c_project
    echo '4 * n' >cost
    target 'make install' '"$PREFIX/sim" {n}'
    for _ in stale up-to-date; do
        PREFIX=$BATS_TEST_TMPDIR/prefix run -2 against
        said "$BATS_TEST_TMPDIR/prefix/sim"
        [ "$(../prefix/sim 1)" = 'took 4000' ]
    done
    target 'make -B install PREFIX={here}/bin' 'bin/sim {n}'
    tells_them_apart
}

@test "each checkout has a parent of its own to build in" {
    printf '../out/sim:\n\tmkdir ../out && cc main.c cost.c -o $@\n' >Makefile
    c_project
    commits '4 * n' '4 * n'
    target make '../out/sim {n}'
    run -0 --separate-stderr simsweep history job.ini HEAD~2.. --json --no-plots
    json '[.commits[].change] == ["not_shown", "slower", "not_shown"]'
}

@test "a job that is the same for every commit is refused, but identical programs are not" {
    c_project
    target '' 'echo took {n}000'
    run -2 against
    said 'the same for every commit'
    target 'cc main.c cost.c -o sim' './sim {n}'
    echo '/* only a comment */' >>main.c
    run -0 against
    [ -z "${SANITIZE:-}" ] || skip "a plug-in's host with a leak checker cannot be watched"
    printf '%s\n' '[target]' 'plugin = ecosystem' '[production]' 'foragers = n' '[measure]' 'patience = 10ms' \
        '[budget]' 'at = 100' 'max_slowdown = 5%' >job.ini
    run -2 against
    said 'the same for every commit'
    sed -i "s|^plugin.*|plugin = sim.so\nbuild = cp $BUILD/lib/simsweep/ecosystem.so sim.so|; s/5%/1000%/" job.ini
    run -0 against
}

@test "an ignored file needs share, which each message names" {
    mkdir data
    touch data/.keep
    git add data
    c_project
    echo 1 >data/map.txt
    for map in data/map.txt "$PWD/data/map.txt"; do
        target 'cc main.c cost.c -o sim' "cat $map && ./sim {n}"
        run against
        ((status >= 2))
        said "add 'share = data/map.txt' to [target]"
        echo 'share = data' >>job.ini
        tells_them_apart
    done
    for path in cost nowhere ../elsewhere; do
        target '' './sim {n}' "share = $path"
        run -2 against
        said "job.ini:12: share: found no untracked file at '$path'"
    done
    [ -s data/map.txt ]
}

@test "a virtual environment needs share, whether it is named or activated" {
    python_project
    "$PYTHON" -m venv --without-pip .venv
    export PYTHONPATH=$PWD/src PATH=$PWD/.venv/bin:$PATH
    for python in .venv/bin/python python; do
        target '' "$python run.py {n}"
        run against
        ((status >= 2))
        said "'share = .venv'"
        echo 'share = .venv' >>job.ini
        run -1 against
        said '4.0 times'
    done
}

@test "a product that is shared is not overwritten" {
    c_project
    echo '4 * n' >cost
    cc main.c cost.c -o sim
    target 'cc main.c cost.c -o new && cat new >sim' './sim {n}' 'share = sim'
    run -2 against
    [ "$(./sim 1)" = 'took 4000' ]
}

@test "where files are not watched, a slowdown still fails but nothing passes" {
    c_project
    commit n
    target 'cc main.c cost.c -o sim' './sim {n}' 'watch = no'
    run -0 --separate-stderr simsweep gate job.ini --against main --json --no-plots
    json '.gate.verdict == "inconclusive"'
    said 'watch = no, so it is not known that each side ran its own code'
    run -0 simsweep history job.ini HEAD~1.. --no-plots
    said 'each commit ran its own code'
    echo '4 * n' >cost
    run -1 against
}

@test "history measures again once a file that no commit holds has changed" {
    c_project
    commit n
    echo 'exec "$@"' >../launch
    target 'echo >>"$BUILDS" && cc main.c cost.c -o sim' "sh $BATS_TEST_TMPDIR/launch ./sim {n}"
    for _ in 1 2; do simsweep history job.ini HEAD~1.. --no-plots; done
    [ "$(count_builds)" = 2 ]
    echo 'exec "$1" $(($2 * 4))' >../launch
    run -0 --separate-stderr simsweep history job.ini HEAD~1.. --json --no-plots
    json '[.commits[].cost.value | round] == [16000, 16000]'
}

@test "the working tree's config brings its observed log" {
    c_project
    printf '%s\n' n,work 1,3 2,6 4,12 8,24 16,48 >production.csv
    target 'cc main.c cost.c -o sim' './sim {work}' '[production]' 'observed = production.csv'
    tells_them_apart
}

@test "a Git LFS file is its content, or is refused as a pointer if it is read" {
    needs git-lfs
    git lfs install --local --skip-repo >/dev/null
    git lfs track map.txt >/dev/null
    seq 1000 >map.txt
    c_project
    target 'cc main.c cost.c -o sim' './sim $(({n} * $(wc -l <map.txt)))'
    run -0 against
    export GIT_LFS_SKIP_SMUDGE=1
    run -2 against
    said 'map.txt, which is only a Git LFS pointer'
    target 'cc main.c cost.c -o sim' './sim {n}'
    run -0 against
}

@test "a submodule that was never initialised is refused, with both ways out" {
    git init -q -b main ../library
    (cd ../library && commit n)
    export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=protocol.file.allow GIT_CONFIG_VALUE_0=always
    git submodule -q add ../library library
    commit n
    git clone -q . ../clone
    cd ../clone
    run -2 against
    said "the submodule 'library', which was never initialised"
    eval "${output##*need it: }"
    run -0 against
    git config --unset submodule.library.update
    git submodule -q update --init --recursive
    run -0 against
}

# configs BUILD_A COMMAND_A BUILD_B COMMAND_B
configs() {
    target "$1" "$2" && mv job.ini a.ini
    target "$3" "$4" && mv job.ini b.ini
}

@test "two configs whose builds differ cannot both write one program" {
    printf 'sim:\n\tcc -DK=$(K) main.c cost.c -o $@\n' >Makefile
    c_project
    echo 'K * n' >cost
    configs 'cc -DK=1 main.c cost.c -o sim' './sim {n}' 'cc -DK=4 main.c cost.c -o sim' './sim {n}'
    run -2 simsweep compare a.ini b.ini
    said "b.ini: the build changed $PWD/sim, which a.ini runs"
    rm sim
    configs 'make K=1' './sim {n}' 'make K=4' './sim {n}'
    for _ in stale up-to-date; do
        run -2 simsweep compare a.ini b.ini
        said 'changed nothing that is run'
    done
    configs 'cc -DK=1 main.c cost.c -o a' './a {n}' 'cc -DK=4 main.c cost.c -o b' './b {n}'
    run -1 simsweep compare a.ini b.ini --no-plots
    said '4.0 times'
}

@test "two configs may run one program, if their builds make it alike" {
    c_project
    configs 'cc main.c cost.c -o sim && echo $$ >>sim' './sim {n}' 'cc main.c cost.c -o sim && echo $$ >>sim' './sim {n}0'
    run -1 simsweep compare a.ini b.ini --no-plots
    said '10 times'
    configs 'cc main.c cost.c -o sim' './sim {n}' 'cc -Wall main.c cost.c -o sim' './sim {n}'
    run -0 simsweep compare a.ini b.ini --no-plots
}
