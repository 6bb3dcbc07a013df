#!/usr/bin/env bats
# A pass needs evidence: each way to a false one, beside a job that deserves it.
load common

# Says that it took 100 s unless the file KEY exists, which it then makes. Further sections come from stdin.
caching_config() {
    # shellcheck disable=SC2016
    printf '#!/bin/sh\nF="%s"\nif [ -f "$F" ]; then cat "$F"; else echo took "${SAVED:-0.1}" >"$F"; echo took 100; fi\n' "$1" >sim
    chmod +x sim
    { printf '[timers]\nt = took (\\S+)\n[target]\ncommand = {here}/sim {n}\nclock = t\n' && cat; } | config
}

CLAIM=$'[budget]\ntime = 10s\nat = 1k\n[sweep a]\nn = 1k..8k\n[measure]\npatience = 10ms'

@test "a cache of results gives no pass and names setup, with which the job is over" {
    # shellcheck disable=SC2016
    caching_config 'cache.$1' <<<"$CLAIM"
    for command in gate run ceiling; do
        rm -f cache.*
        run -3 simsweep $command job.ini --no-plots
        said "different work"
        said setup
    done
    # shellcheck disable=SC2016
    caching_config 'cache.$1' <<<$'setup = true\n'"$CLAIM"
    run -1 simsweep gate job.ini
}

@test "so does one that saves little, unless setup fills it on purpose" {
    # shellcheck disable=SC2016
    caching_config "$PWD"'/cache.$1' <<<"${CLAIM/10s/50s}"
    SAVED=28 run -3 simsweep gate job.ini
    said "$PWD/cache.1000"
    rm cache.*
    sed -i '/^clock/a setup = {here}/sim {n}' job.ini
    SAVED=28 run -0 simsweep gate job.ini --strict -r 3
}

@test "a one-off warm-up passes, live and stored" {
    caching_config jit <<<"$CLAIM"
    run -0 simsweep gate job.ini --strict --out out
    said "one-off warm-up"
    run -0 --separate-stderr simsweep report out --json
    json '.gate.verdict == "variance"'

    # Had no fresh size been tried, the same samples would settle nothing.
    sed -i 's/"may_be_cached": *false/"may_be_cached": true/' out/run.json
    run -0 --separate-stderr simsweep report out --json
    json '.gate.verdict == "inconclusive"'
    run -0 simsweep report out
    said "cannot tell"
}

@test "a run that was killed once is exit 3, though the next is quick" {
    printf '#!/bin/sh\n[ -f once ] || { touch once; sleep 600; }\n' >sim
    chmod +x sim
    printf '[target]\ncommand = ./sim {n}\ntimeout = 2s\n[budget]\ntime = 1s\nat = 5\n' | config
    run -3 simsweep gate job.ini --junit gate.xml
    said "a run was killed"
    grep -q '<error' gate.xml
    run -0 simsweep gate job.ini
}

@test "the gate honours an explicit count, and so sees the third run crash" {
    # shellcheck disable=SC2016
    local job='echo {n} >>calls; [ "$(wc -l <calls)" != 3 ]'
    run -3 simsweep gate --at 5 --budget 1h -r 10 -- "$job"
    run -0 simsweep gate --at 5 --budget 1h -r 10 -- "$job"
    [ "$(grep -c '^5$' calls)" = 13 ]
    run -0 simsweep gate --at 5 --budget 1h -- "$job"
    [ "$(grep -c '^5$' calls)" = 16 ]
}

@test "the gate's size is the first legal one at or above at" {
    printf '[target]\ncommand = true {actual_n}\n[budget]\ntime = 1h\n[production]\nactual_n = min(2^floor(log2(n)), 1G)\n' | config
    run -0 --separate-stderr simsweep gate job.ini --at 1M --json
    json '.gate.n == 1048576'
    run -0 --separate-stderr simsweep gate job.ini --at 524288 --json
    json '.gate.n == 524288'
    run -2 simsweep gate job.ini --at 2G
    said "never reaches"
}

@test "resume refuses a program that was rebuilt behind a wrapper" {
    # shellcheck disable=SC2016
    printf '#!/bin/sh\necho took "$(cat built)"\n' >wrapper
    chmod +x wrapper
    printf '[target]\ncommand = ./wrapper {n}\nclock = t\n[timers]\nt = took (\\S+)\n[sweep a]\nn = 1, 2\n' | config
    echo 100 >built
    simsweep run job.ini -r 2 --out out --no-plots
    sed -i 's/"complete": *true/"complete": false/' out/run.json
    echo 101 >built
    run -2 simsweep run --resume out --no-plots
    said "built is not as it was"
    echo 100 >built
    run -0 simsweep run --resume out --no-plots
    [ "$(count_samples out)" = 4 ]
}
