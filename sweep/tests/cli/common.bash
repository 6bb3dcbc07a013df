# Shared by the command-line tests. Each test runs in a folder of its own.
bats_require_minimum_version 1.5.0

ROOT=$(cd "$BATS_TEST_DIRNAME/../../.." && pwd)
BUILD=${BUILD:-$ROOT/build}
export PATH="$BUILD:$PATH"
unset GITHUB_ACTIONS GITHUB_STEP_SUMMARY

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

# Writes stdin to job.ini.
config() {
    cat >job.ini
}

# Succeeds if the jq expression is true of the last run's stdout.
json() {
    jq -e "$@" <<<"${output:?}" >/dev/null
}

# Succeeds if the first sweep's points have those verdicts.
verdicts() {
    json "[.sweeps[0].points[].verdict] | join(\" \") == \"$1\""
}

# Succeeds if the last run printed that text, on either stream. Where a line wraps depends on the times in it.
said() {
    local printed="${output:-} ${stderr:-}"
    [[ $printed == *"$1"* || ${printed//$'\n  '/ } == *"$1"* ]]
}

# Polls until the command succeeds, for up to a minute.
eventually() {
    for _ in $(seq 1200); do
        "$@" && return
        sleep 0.05
    done
    return 1
}

needs() {
    command -v "$1" >/dev/null || skip "$1 is not installed"
}

# Prints how many whole samples a run's folder holds.
count_samples() {
    grep -c ',total,' "$1/samples.csv"
}

# A simulator that takes no time but says that it took n^POWER milliseconds, and is judged by that, so that
# tests can assert on times. Further sections of the config come from stdin.
pretend_config() {
    {
        echo '[target]'
        echo "command = awk 'BEGIN { print \"took\", {n} ^ $1 / 1000 }'"
        echo 'clock = solve'
        echo 'cpu_timers = solve'
        echo '[timers]'
        printf '%s\n' 'solve = took (\S+)'
        cat
    } >"${2:-job.ini}"
}

is_gone() {
    local state
    state=$(ps -o stat= -p "$1") || return 0
    [[ $state == Z* ]]
}
