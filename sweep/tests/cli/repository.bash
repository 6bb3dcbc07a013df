# A generated repository, for the tests of gate --against, history and bisect. Its simulator takes no time, but
# says that it took what the file `cost` gives: so long that time lost to other work cannot matter.

export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_SYSTEM=/dev/null
export GIT_AUTHOR_NAME=Test GIT_AUTHOR_EMAIL=test@example.org GIT_COMMITTER_NAME=Test GIT_COMMITTER_EMAIL=test@example.org

setup() {
    needs git
    export TMPDIR=$BATS_TEST_TMPDIR/tmp BUILDS=$BATS_TEST_TMPDIR/builds
    mkdir "$TMPDIR" "$BATS_TEST_TMPDIR/repo"
    cd "$BATS_TEST_TMPDIR/repo" || return
    git init -q -b main
    printf '%s\n' sim results plots >.gitignore
    cat >build <<'END'
echo built >>"$BUILDS"
case $(cat cost) in broken) echo 'sim.c:1: no such thing' >&2 && exit 1 ;; esac
echo "BEGIN { if (\"$(cat cost)\" == \"crash\") exit 9; print \"took\", 1000 * ($(cat cost)) }" >sim
END
    budget 'max_slowdown = 5%'
    commit n first
}

# Writes job.ini, with those lines in [budget].
budget() {
    printf '%s\n' '[target]' 'build = sh build' 'command = awk -v n={n} -f sim' 'clock = solve' '[timers]' \
        'solve = took (\S+)' 'move = took (\S+)' '[measure]' 'patience = 10ms' '[budget]' 'range = 1, 2, 4, 8' "$@" >job.ini
}

# commit COST [SUBJECT]
commit() {
    echo "$1" >cost
    git add -A
    git commit -q --allow-empty -m "${2:-cost $1}"
}

commits() {
    for cost; do commit "$cost"; done
}

count_builds() {
    wc -l <"$BUILDS"
}

# Prints all that git keeps, and the tracked files.
snapshot() {
    find .git -type f -print0 | sort -z | xargs -0 cksum
    cksum cost job.ini
}

nothing_is_left() {
    [ -z "$(ls -A "$TMPDIR")" ]
}

# hashes_are FILTER REV...: succeeds if the filter gives those commits from the last run's JSON.
hashes_are() {
    [ "$(jq -r "$1" <<<"${output:?}")" = "$(git rev-parse "${@:2}")" ]
}
