#!/usr/bin/env bats
# Where the default run spends its time. test_climb.c has the decisions that rest on the wall clock.
load common

@test "an open top ends a little past the budget, for run and ceiling" {
    pretend_config 2 <<<$'[budget]\ntime = 10s\n[sweep a]\nn = 1..'
    run -0 --separate-stderr simsweep run job.ini --json --no-plots
    json '.sweeps[0] | (.points | length) == 7 and .points[-1].n < 150 and (.ceiling.n - 100 | fabs) < 1'
    run -0 --separate-stderr simsweep ceiling job.ini --json --no-plots
    json '.sweeps[0].ceiling | .low <= 100 and .high > 100 and .high <= 103'
}

@test "an open top is refused where nothing would find it" {
    run -2 simsweep run -n 1k.. -- true '{n}'
    said "give a top, or a budget"
    pretend_config 2 <<<$'[budget]\ntime = 10s\n[sweep a]\nn = 1..'
    run -2 simsweep compare job.ini job.ini
    said "needs a top"
    pretend_config 2 <<<$'[budget]\nmax_exponent = 2\nrange = 1..'
    run -2 simsweep gate job.ini
    said "needs a top"
}

@test "a skipped size has its predicted time, and --all measures it" {
    # It sleeps only at 2, which makes 1,000 look slow.
    printf '[target]\ncommand = [ {n} != 2 ] || sleep 1; echo took {n}\nclock = t\n[timers]\nt = took (\\S+)\n' | config
    printf '[budget]\ntime = 1.5s\n[sweep a]\nn = 1, 2, 1000\n[measure]\nrepetitions = 1\nwarmup = 0\n' >>job.ini
    run -0 --separate-stderr simsweep run job.ini --out out --json --no-plots
    verdicts "under over skipped"
    json '.sweeps[0].points[2].predicted_s | round == 1000'
    run -0 simsweep report out
    said "--all"
    run -0 --separate-stderr simsweep run --resume out --all --json --no-plots
    verdicts "under over over"
}

@test "a slow plug-in is warmed up only if its first tick shows the need" {
    cc -shared -fPIC -I"$ROOT/sweep/include" "$ROOT/sweep/tests/plugins/slow.c" -o slow.so
    printf '[target]\nplugin = ./slow.so\n[sweep a]\nn = 25, 625\nfirst_ms = n\nlater_ms = 250\n[measure]\nticks = 2\n' | config
    run -0 --separate-stderr simsweep run job.ini -r 1 --json --no-plots
    json '[.sweeps[0].points[].probes | .creations, .ticked] == [1, 2, 2, 4]'
}

@test "a count and a warm-up that were given as flags survive --resume" {
    printf '[target]\ncommand = echo {n} >>calls; [ ! -e stop ] || sleep 600\n[sweep a]\nn = 1\n' | config
    touch stop
    simsweep run job.ini -r 5 -w 3 --out out --no-plots >/dev/null 2>&1 3>&- &
    eventually test -s calls
    kill $!
    wait $! || true
    rm stop
    : >calls
    run -0 simsweep run --resume out --no-plots
    [ "$(count_samples out)" = 5 ]
    [ "$(grep -c '^1$' calls)" = 8 ]
}
