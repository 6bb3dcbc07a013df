#!/usr/bin/env bats
load common

QUICK=$'[measure]\npatience = 10ms\nrepetitions = 2'

# Runs the gate and its flipped twin. When one passes and the other fails, both reached the assertion.
pair() {
    local flipped=$1
    ((flipped > 1)) || flipped=$((1 - flipped))
    run "-$flipped" simsweep gate job.ini --flip
    run "-$1" --separate-stderr simsweep gate job.ini --json "${@:2}"
}

# Production takes n^2 ms, and must hold n = 100 within the [budget] keys given.
claim() {
    pretend_config 2 <<<"$QUICK"$'\n[budget]\nat = 100\n'"$1"
}

@test "time: a minimum equal to the budget passes on three samples, and one above fails" {
    pretend_config 2 <<<$'[budget]\nat = 100\ntime = 10s'
    pair 0
    json '.gate | .verdict == "under" and .n == 100 and .min_s == 10'
    json '.sweeps[0].points[0].samples == 3'
    claim 'time = 1ms'
    pair 1
    json '.gate.verdict == "over" and .sweeps[0].points[0].samples >= 2'
}

@test "a named system has a budget of its own" {
    claim $'time = 1h\nsystem.solve = 10s'
    pair 0
    claim $'time = 1h\nsystem.solve = 1ms'
    pair 1
    said solve
}

@test "memory is a claim" {
    claim 'memory = 1GB'
    pair 0
    claim 'memory = 1kB'
    pair 1
}

@test "max_exponent catches a quadratic, passes a linear, and is an error with no fit" {
    local budget=$'\n[budget]\nmax_exponent = 1.3\nrange = 10..1k'
    pretend_config 1 <<<"$QUICK$budget"
    pair 0
    pretend_config 2 <<<"$QUICK$budget"
    pair 1
    sed -i 's|{n} ^ 2|{n} * 0|' job.ini
    pair 3
}

@test "a wrong-axis sweep cannot make the gate pass" {
    config <<END
[target]
command = awk 'BEGIN { print "took", {load} }'
clock = t
[timers]
t = took (\S+)
[budget]
time = 1ms
at = 1k
[production]
load = n
[sweep flattering]
n = 1k
load = n / 1G
$QUICK
END
    pair 1
    json '.gate.min_s == 1000'
    run -2 simsweep gate --at 1k --budget 1s --production job.ini -- true '{n}'
    said "'load' grows in production"
}

@test "a config with nothing to claim is exit 2, and a broken target is exit 3, flipped or not" {
    printf '[target]\ncommand = true {n}\n[budget]\nat = 5\n' | config
    pair 2
    printf '[target]\ncommand = true {n}\n[budget]\ntime = 1s\n' | config
    pair 2
    for target in 'command = true|2' 'command = false {n}|3' 'command = ./absent {n}|3' 'plugin = ./absent.so|3' \
        $'command = true {n}\nexpect = done|3'; do
        printf '[target]\n%s\n[budget]\ntime = 1s\nat = 5\n' "${target%|*}" | config
        pair "${target#*|}"
    done
}

@test "a timeout beyond the budget is over, as sleeping is the target's own cost" {
    printf '[target]\ncommand = sleep {n}; true\ntimeout = 0.5s\n[budget]\ntime = 1ms\nat = 60\n' | config
    pair 1
    json '.gate.verdict == "over"'
}

@test "a plug-in is gated on its tick" {
    printf '[target]\nplugin = ecosystem\n[production]\nforagers = n\n[budget]\ntime = 1h\nat = 1k\n%s\n' "$QUICK" | config
    pair 0
    sed -i 's/1h/1ns/' job.ini
    pair 1
}

@test "the gate prints a short line for each claim, and writes for CI" {
    claim 'time = 1ms'
    run -1 --separate-stderr simsweep gate job.ini --junit ci/gate.xml --markdown gate.md --benchmark-json bench.json --out out
    [ "${lines[1]}" = "  time  over   10 s, limit 1 ms" ]
    [[ $output == *over*time* ]]
    [ "$(xmllint --xpath 'count(//failure) = 1 and count(//error) = 0' ci/gate.xml)" = true ]
    jq -e '.[0] | .name and .unit and .value' bench.json
    grep -qi over gate.md
    run -0 --separate-stderr simsweep report out --json
    json '.gate.verdict == "over"'

    echo earlier >step.md
    run -1 env GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY=step.md simsweep gate job.ini
    said "::error"
    [ "$(head -1 step.md)" = earlier ]
    grep -qi over step.md

    run -3 simsweep gate --at 1 --budget 1s --junit broken.xml -- false '{n}'
    [ "$(xmllint --xpath 'count(//failure) = 0 and count(//error) = 1' broken.xml)" = true ]
}
