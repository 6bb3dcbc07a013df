#!/usr/bin/env bats
load common

@test "ceiling brackets the crossing, and the stored run gives it again" {
    pretend_config 1 <<<$'[budget]\ntime = 5s\n[sweep a]\nn = 10..1M'
    run -0 --separate-stderr simsweep ceiling job.ini --json --out out
    json '.sweeps[0] | [.points[] | select(.verdict == "under").n] | max | . <= 5000 and . > 4850'
    local first=$output
    run -0 --separate-stderr simsweep report out --json
    [ "$output" = "$first" ]
    run -0 --separate-stderr simsweep ceiling --resume out --json --no-plots
    [ "$output" = "$first" ]
}

@test "ceiling cuts short a run that is far over budget" {
    run -0 --separate-stderr simsweep ceiling -n 600..6k --budget 50ms --json --out out -- sleep '{n}'
    json '.sweeps[0].points | length == 1 and .[0].verdict == "over" and .[0].min_s == null'
    run -0 simsweep report out
    said below
}

@test "a crash is not a ceiling" {
    run -3 --separate-stderr simsweep ceiling -n 1..1M --budget 1h --json --no-plots -- test '{n}' -lt 500
    json '.sweeps[0].ceiling.n == null'
    run -2 simsweep ceiling -n 1..1M -- true '{n}'
    said "needs a budget"
}

@test "compare measures two configs in turns, then reads them as stored runs" {
    pretend_config 1 a.ini <<<$'[budget]\ntime = 20ms\n[sweep s]\nn = 2..64\npoints = 4'
    pretend_config 2 b.ini <<<$'[budget]\ntime = 20ms\n[sweep s]\nn = 2..64\npoints = 4'
    run -0 simsweep compare a.ini b.ini -r 8 --out out --markdown out.md
    said slower
    [ -s out/compare.svg ]
    [ -s out.md ]
    [ "$(count_samples out/a) $(count_samples out/b)" = "32 32" ]
    run -0 --separate-stderr simsweep compare out/a out/b --json
    json '.sweeps[0].points[0].ratio.value == 2'
    run -0 --separate-stderr simsweep compare out/a out/a --json
    json '.sweeps[0].points[0].ratio.value == 1'
    [ ! -e plots ]
}

@test "neither side of a comparison always goes first" {
    for side in a b; do
        printf '[target]\ncommand = echo %s{n} >> order\n[sweep s]\nn = 1, 2\n[measure]\nwarmup = 0\n' $side >$side.ini
    done
    simsweep compare a.ini b.ini -r 2 --no-plots
    [ "$(xargs <order)" = "a1 b1 a2 b2 b1 a1 b2 a2" ]
}

@test "compare says when the two did different work" {
    for seed in 1 2; do
        printf '[target]\nplugin = ecosystem\n[sweep s]\nn = 100\nforagers = n\nseed = %s\n' $seed >$seed.ini
    done
    run -0 simsweep compare 1.ini 2.ini -r 2 --no-plots
    said hash
}
