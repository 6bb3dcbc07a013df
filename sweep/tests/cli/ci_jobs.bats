#!/usr/bin/env bats
# The jobs of init --ci, replayed on a local repository. They really fetch, build and pack simsweep, and make a
# venv. sudo, apt-get and gh are mocks.
load common
load repository

setup_file() {
    export SOURCE=$BATS_FILE_TMPDIR/simsweep MOCKS=$BATS_FILE_TMPDIR/mocks CACHE=$BATS_FILE_TMPDIR/cache
    mkdir "$SOURCE" "$MOCKS"
    cp -r "$ROOT"/{Makefile,README.md,CHANGELOG.md,configs,docs,sim_core,sweep} "$SOURCE"
    (cd "$SOURCE" && git init -q && git add -A && git commit -qm simsweep && git tag v1)
    printf '#!/bin/sh\nexec "$@"\n' >"$MOCKS/sudo"
    cat >"$MOCKS/apt-get" <<'END'
#!/bin/sh
for word; do
    case $word in *.deb) dpkg-deb --extract "$word" "$RUN/root" || exit ;; esac
done
END
    # Comment N is the file $COMMENTS/N. The first is a person's, who quotes the job's mark.
    cat >"$MOCKS/gh" <<'END'
#!/bin/bash
set -e
case "$*" in
"api --paginate repos/lab/models/issues/7/comments --jq "*)
    for file in "$COMMENTS"/*; do
        jq -Rs --argjson id "${file##*/}" '{$id, body: ., user: {login: (if $id == 1 then "a-user" else "github-actions[bot]" end)}}' "$file"
    done | jq -s . | jq -r "$5"
    exit ;;
"api --silent --method POST repos/lab/models/issues/7/comments --field body=@"*) id=$(($(ls "$COMMENTS" | wc -l) + 1)) ;;
"api --silent --method PATCH repos/lab/models/issues/comments/"*" --field body=@"*) id=${5##*/} ;;
*) exit 99 ;;
esac
[ -z "$READ_ONLY" ] || { echo 'gh: Resource not accessible by integration (HTTP 403)' >&2 && exit 1; }
cp "${7#body=@}" "$COMMENTS/$id"
END
    chmod +x "$MOCKS"/*
}

# A package that only the venv has.
make_wheel() {
    mkdir -p ../wheel/herdkit-1.dist-info
    echo 'SCALE = 1000' >../wheel/herdkit.py
    printf 'Metadata-Version: 2.1\nName: herdkit\nVersion: 1\n' >../wheel/herdkit-1.dist-info/METADATA
    printf 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n' >../wheel/herdkit-1.dist-info/WHEEL
    touch ../wheel/herdkit-1.dist-info/RECORD
    /usr/bin/python3 -m zipfile -c herdkit-1-py3-none-any.whl ../wheel/*
    echo ./herdkit-1-py3-none-any.whl >requirements.txt
}

# Adds a model in Python, whose cost is the product of a factor here and one in a submodule. Then main becomes
# twice as slow, after the commit `fork` from which requests start.
project() {
    needs dpkg-deb
    /usr/bin/python3 -c 'import ensurepip, yaml' || skip "python3-venv or python3-yaml is not installed"
    export COMMENTS=$BATS_TEST_TMPDIR/comments
    mkdir "$COMMENTS"
    echo 'What is <!-- simsweep gate --> for?' >"$COMMENTS/1"
    git init -q -b main ../library
    (cd ../library && echo 1 >factor && git add -A && git commit -qm first)
    git -c protocol.file.allow=always submodule -q add "file://$BATS_TEST_TMPDIR/library" library
    make_wheel
    echo 1 >factor
    printf '%s\n' 'import sys, herdkit' 'factors = [int(open(name).read()) for name in ("factor", "library/factor")]' \
        'print("took", herdkit.SCALE * factors[0] * factors[1] * int(sys.argv[1]))' >herd.py
    sed '/^build/d; s/^command = .*/command = python herd.py {n}/' job.ini >'the herd.ini'
    sed 's|^command = .*|command = .venv/bin/python herd.py {n}\nshare = .venv|' 'the herd.ini' >venv.ini
    simsweep init --ci "$@" job.ini 'the herd.ini' venv.ini
    commit n
    git tag fork
    echo 2 >factor
    commit n slower
}

# request NAME FACTOR: a branch that moves the submodule on by two commits, and NAME-merged, its merge into main.
request() {
    (cd ../library && echo "$2" >factor && git commit -qam one --allow-empty && git commit -qm two --allow-empty)
    git checkout -qb "$1" fork
    git -C library pull -q
    git commit -qam "$1"
    git checkout -qb "$1-merged" main
    git merge -q --no-ff -m merge "$1"
}

# replay SERVICE JOB REF, with none of this build on the path.
replay() {
    rm -rf "$BATS_TEST_TMPDIR/run"
    env -u BUILD -u MAKEFLAGS -u SANITIZE RUN="$BATS_TEST_TMPDIR/run" CFLAGS=-O0 PIP_NO_INDEX=1 PIP_DISABLE_PIP_VERSION_CHECK=1 \
        PATH="$MOCKS:$BATS_TEST_TMPDIR/run/root/usr/bin:/usr/bin:/bin" \
        python3 "$BATS_TEST_DIRNAME/replay_job.py" "$1" "$2" "$PWD" "$3" "$BATS_TEST_TMPDIR/run" "$CACHE"
}

@test "GitHub's job builds once, gates the merge against its base, and keeps one comment" {
    local job=.github/workflows/simsweep.yml
    project github --comment --source "file://$SOURCE#v1"
    request slow 3
    run -1 replay github $job slow-merged
    said 'CC  sweep/cli/main.c'
    said '::error title=simsweep the herd.ini max_slowdown,file=the herd.ini::'
    grep -q '^| venv.ini | max_slowdown | \*\*over\*\* |.*(3.0 times)' "$COMMENTS/2"
    grep -q '2 claims over, 1 claim held' ../run/step-summary.md
    ls ../run/artifacts/{junit.xml,report.html,summary.md}

    request harmless 1
    run -0 replay github $job harmless-merged
    [[ $output != *'CC  '* ]]
    grep -q '3 claims held' "$COMMENTS/2"
    [ "$(cat "$COMMENTS/1")" = 'What is <!-- simsweep gate --> for?' ]
    [ ! -e "$COMMENTS/3" ]

    READ_ONLY=yes run -0 replay github $job harmless-merged
    said 'No comment was written'

    sed 's/fetch-depth: 0/fetch-depth: 2/' $job >../shallow.yml
    run -2 replay github ../shallow.yml harmless-merged
    said 'lacks its commit'
    grep -q '3 models not judged' "$COMMENTS/2"
}

@test "GitLab's job builds once, and finds the base of a branch and of merged results" {
    project gitlab --source "file://$SOURCE"
    CI_MERGE_REQUEST_DIFF_BASE_SHA=$(git rev-parse fork)
    export CI_MERGE_REQUEST_DIFF_BASE_SHA
    request slow 3
    CI_MERGE_REQUEST_TARGET_BRANCH_SHA='' run -1 replay gitlab .gitlab-ci.yml slow
    said 'CC  sweep/cli/main.c'
    said '(3.0 times)'
    grep -q 'failures="2"' ../run/artifacts/junit.xml

    request harmless 1
    CI_MERGE_REQUEST_TARGET_BRANCH_SHA=$(git rev-parse main) run -0 replay gitlab .gitlab-ci.yml harmless-merged
    [[ $output != *'CC  '* ]]
    # The older base would blame the request for what main did.
    run -1 replay gitlab .gitlab-ci.yml harmless-merged
    said '(+100%)'

    sed 's/GIT_SUBMODULE_DEPTH: "0"/GIT_SUBMODULE_DEPTH: "1"/' .gitlab-ci.yml >../shallow.yml
    run -2 replay gitlab ../shallow.yml harmless
    said 'lacks its commit'
}

@test "actionlint finds nothing in GitHub's job" {
    needs actionlint
    for flag in '' --comment; do
        rm -rf .github
        simsweep init --ci github --source https://example.org/simsweep.git job.ini ${flag:+"$flag"}
        actionlint
    done
}

@test "init --ci refuses what would not work, and replaces no file" {
    local source=--source=https://example.org/simsweep.git
    run -2 simsweep init --ci github job.ini
    said --source
    run -2 simsweep init --ci jenkins $source job.ini
    run -2 simsweep init --ci gitlab --comment $source job.ini
    run -2 simsweep init --ci github $source
    said sweep.ini
    run -2 simsweep init --ci github --source 'https://example.org/"x' job.ini
    run -2 simsweep init --ci github $source "$PWD/job.ini"
    run -2 simsweep init $source
    mkdir inner
    run -2 env -C inner simsweep init --ci github $source ../job.ini
    [ ! -e .github ]

    echo mine >.gitlab-ci.yml
    simsweep init
    run -0 simsweep init --ci gitlab $source
    said 'local: .gitlab/simsweep.yml'
    said 'no config has max_slowdown'
    run -1 grep -e --against .gitlab/simsweep.yml
    run -2 simsweep init --ci gitlab $source
    [ "$(cat .gitlab-ci.yml)" = mine ]
}
