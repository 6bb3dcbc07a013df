#!/usr/bin/env bash
# How often gate --against and bisect are wrong, on a generated repository whose job takes about 50 ms. TRIALS (100)
# is the number of gates in a row, and a fifth of it the number of bisections. ROWS chooses among the parts below.
#
# To save time, a trial runs on each CPU at once, and four on each under sustained load. That only adds noise.
source "$(dirname "$0")/common.bash"

trials=${TRIALS:-100}
bisections=$(((trials + 4) / 5))
cpus=$(nproc)
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_SYSTEM=/dev/null TMPDIR=$scratch

cat >sim.c <<'END'
#include <stdlib.h>
static unsigned long work(long steps, unsigned long bits) {
    while (steps-- > 0)
        bits = bits * 6364136223846793005U + (bits >> 29);
    return bits;
}
int main(int count, char **words) {
    const double n = atof(words[count - 1]);
    return work((long)(COST), 1) == 0;
}
END

# make_repository FOLDER COMMITS CULPRIT COST: from the culprit on, the job takes COST steps instead of n.
make_repository() {
    local source cost=n
    source=$(<sim.c)
    git init -q -b main "$1"
    for commit in $(seq 0 "$2"); do
        ((commit < $3)) || cost=$4
        printf 'commit refs/heads/main\ncommitter Bench <bench@example.org> %d +0000\ndata <<END\nCommit %d\nEND\n' "$commit" "$commit"
        printf 'M 644 inline sim.c\ndata <<END\n%s\n/* %d */\nEND\n' "${source/COST/$cost}" "$commit"
    done | git -C "$1" fast-import --quiet
    git -C "$1" checkout -q main
}

# write_config FOLDER LINE...
write_config() {
    printf '%s\n' '[target]' 'build = cc -O1 sim.c -o sim' 'command = ./sim {n}' '[budget]' 'max_slowdown = 5%' "${@:2}" >"$1/job.ini"
}

# share_out COUNT WORKERS FUNCTION ARGUMENT...: calls FUNCTION WORKER TRIAL ARGUMENT... for each trial.
share_out() {
    local ids=()
    for worker in $(seq "$2"); do
        for trial in $(seq "$worker" "$2" "$1"); do "$3" "$worker" "$trial" "${@:4}"; done >"answers.$worker" &
        ids+=($!)
    done
    for id in "${ids[@]}"; do wait "$id"; done
    cat answers.* >answers
    rm answers.*
}

count() {
    grep -cx "$1" answers || true
}

one_gate() {
    simsweep gate "$3$1/job.ini" --against HEAD~1 --json --out "gate$1" >"gate$1.json" 2>"gate$1.log" ||
        (($? == 1)) || { cat "gate$1.log" >&2 && return 1; }
    jq -r .gate.verdict "gate$1.json"
    rm -r "gate$1"
}

gates() {
    local workers tally
    for worker in $(seq $((4 * cpus))); do
        make_repository "same$worker" 1 1 n
        make_repository "slower$worker" 1 1 '1.15 * n'
        write_config "same$worker" "range = $sizes"
        write_config "slower$worker" "range = $sizes"
    done
    for load in quiet bursts sustained; do
        workers=$cpus
        [ $load != sustained ] || workers=$((4 * cpus))
        start_load $load
        share_out "$trials" "$workers" one_gate same
        row "against: failures with no real change, $load" "$(count over) of $trials; $(count inconclusive) inconclusive" \
            "0, and 90% pass" "$(count over) == 0 && $(count under) >= 0.9 * $trials"
        share_out "$trials" "$workers" one_gate slower
        tally="$(count over) caught, $(count inconclusive) inconclusive, $(count under) under"
        if [ $load = sustained ]; then
            row "against: 15% slower, $load" "$tally" "never under" "$(count under) == 0"
        else
            row "against: 15% slower, $load" "$tally" "95% caught, never under" "$(count over) >= 0.95 * $trials && $(count under) == 0"
        fi
        stop_load
    done
}

median_of() {
    for _ in $(seq "$1"); do seconds_for "${@:2}" && echo; done | sort -g | sed -n "$((($1 + 1) / 2))p"
}

# The program is committed, so that there is no build to time. The number of turns varies, so this is a median.
passing() {
    local ours theirs
    make_repository built 0 1 n
    cc -O1 built/sim.c -o built/sim
    git -C built add sim
    git -C built -c user.name=Bench -c user.email=bench@example.org commit -q -m Built
    write_config built "range = $sizes"
    sed -i /^build/d built/job.ini
    ours=$(median_of 9 simsweep gate built/job.ini --against HEAD --strict)
    theirs=$(best_of 2 hyperfine -N --runs 10 -L n "${sizes// /}" 'built/sim {n}' 'built/sim {n}')
    row "against: time to pass, beside hyperfine's 10 runs of both" "$(calculate "$ours / $theirs" %.2f): $(ms "$ours" 0) against $(ms "$theirs" 0)" \
        "half" "$ours <= $theirs / 2"
}

culprit_of() {
    echo $((($1 * 37 + 11) % 64 + 1))
}

# one_bisection WORKER TRIAL COST LINE...
one_bisection() {
    local folder=bisect$2 culprit
    rm -rf "$folder"
    make_repository "$folder" 64 "$(culprit_of "$2")" "$3"
    write_config "$folder" "${@:4}"
    culprit=$(git -C "$folder" rev-parse "main~$((64 - $(culprit_of "$2")))")
    { simsweep bisect "$folder/job.ini" main~64..main --json 2>"$folder/log" || (($? == 2)); } |
        jq -r --arg culprit "$culprit" 'if .first_bad == $culprit and .builds <= 10 then "right" else "wrong" end, "builds \(.builds)"'
}

most_builds() {
    sed -n 's/^builds //p' answers | sort -n | tail -1
}

# As a script would do it: bad is a mean that is halfway to the known step above the first commit's.
one_git_bisection() (
    cd "bisect$2"
    mean="cc -O1 sim.c -o sim && hyperfine -N --runs 10 --export-json mean.json './sim $steps' >/dev/null 2>&1 && jq -e"
    git checkout -q main~64
    limit=$(sh -c "$mean '1.1 * .results[0].mean' mean.json")
    git bisect start main main~64 >/dev/null 2>&1
    git bisect run sh -c "$mean '.results[0].mean <= $limit' mean.json" >/dev/null 2>&1
    if [ "$(git log -1 --format=%s refs/bisect/bad)" = "Commit $(culprit_of "$2")" ]; then echo right; else echo wrong; fi
)

bisecting() {
    local right builds
    start_load bursts
    share_out $bisections "$cpus" one_bisection '1.2 * n' "at = $steps"
    right=$(count right) builds=$(most_builds)
    share_out $bisections "$cpus" one_git_bisection
    stop_load
    row "bisect: a 20% step in 64 commits, bursts" "right in $right of $bisections, at most $builds builds; git bisect on hyperfine's mean: $(count right)" \
        "95%, at most 10 builds" "$right >= 0.95 * $bisections"
}

# Counts do not depend on the job's length, so a hundredth of it spares the profiler's time.
counting() {
    local top=$((steps / 100))
    share_out $bisections "$cpus" one_bisection "n + 0.01 * n * n / $top" \
        "range = $((top / 8)), $((top / 4)), $((top / 2)), $top" '[measure]' 'metric = instructions'
    row "bisect: a quadratic that is 1% of the instructions" "right in $(count right) of $bisections, at most $(most_builds) builds" all "$(count right) == $bisections"
}

steps=$(steps_for 0.05)
sizes="$((steps / 16)), $((steps / 4)), $steps"
for part in ${ROWS:-gates passing bisecting counting}; do
    "$part"
done
