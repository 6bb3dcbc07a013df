#!/usr/bin/env bats
load common

# A simulator that says, for $1 ticks, that tick t took $2 ms, of which $3 went on its ledger. More comes from stdin.
course_config() {
    config <<END
[target]
command = awk 'BEGIN { n = {n}; for (t = 1; t <= $1; t++) print "ledger took", ${3:-0}, "ms; step took", $2, "ms" }'
repeated = ticks
clock = step
cpu_timers = step, ledger
[timers]
any = (?<name>\w+) took (?<time>\S+)
END
    cat >>job.ini
}

# Its ledger grows by $1 ms with every tick.
market_config() {
    course_config "${TICKS:-300}" "1.3 + $1 * t" "$1 * t" <<END
[sweep market]
n = 1000
[budget]
time = 10ms
at = 1000
${2:-}
END
}

ageing_plugin() {
    cc -shared -fPIC -I"$ROOT/sweep/include" "$ROOT/sweep/tests/plugins/ageing.c" -o ageing.so
    printf '[target]\nplugin = ./ageing.so\n[production]\nkept_bytes = n\n[sweep a]\nn = %s\n[budget]\nat = %s\n' "$1" "$1" | config
    cat >>job.ini
}

@test "a market whose tick grows is rising, with its system and breaking tick, also once stored" {
    market_config 0.0137
    run -0 simsweep run job.ini --out out
    said "In budget so far, but rising."
    grep -q ledger out/ticks-market.svg
    run -0 --separate-stderr simsweep report out --json --no-plots
    json '.sweeps[0].drift | .kind == "rising" and .system == "ledger" and .breaks_at_tick == 635 and .factor > 3'
    json '.sweeps[0].points[0].min_s | . > 0.005 and . < 0.0054'
    market_config 0
    run -0 simsweep run job.ini --no-plots
    said "Within budget"
    [[ $output != *rising* ]]
}

@test "a rise is predicted at at_tick, where a command's gate is inconclusive unless it runs that far" {
    market_config 0.0137 'at_tick = 1k'
    run --separate-stderr simsweep run job.ini --json --no-plots
    json '.sweeps[0] | .at.verdict == "over" and (.drift.at_tick_s.value * 1e4 | round) == 150'
    run --separate-stderr simsweep gate job.ini --json
    json '.gate.verdict == "inconclusive"'
    TICKS=1000 market_config 0.0137 'at_tick = 1k'
    run -1 simsweep gate job.ini --json
    said "breaks near tick 635"
    TICKS=400 market_config 0.0137 'at_tick = 400'
    run -0 simsweep gate job.ini
    market_config 0 'at_tick = 1k'
    run -0 simsweep gate job.ini
    printf '[target]\ncommand = true {n}\n[budget]\nat = 4\ntime = 1s\nat_tick = 1k\n' | config
    run -2 simsweep gate job.ini
    said "job.ini:6: at_tick needs ticks"
}

@test "a jam that is timed in whole milliseconds rises sixfold, and is over budget rather than a dropped frame" {
    course_config 600 'int(0.23 + 0.0048 * t + t * 0.618 % 1)' <<<$'[sweep a]\nn = 1\n[budget]\ntime = 2ms\nat = 1'
    run --separate-stderr simsweep run job.ini --json --no-plots
    json '.sweeps[0] | .drift.kind == "rising" and .drift.factor > 5 and .drift.factor < 8'
    json '.sweeps[0] | .at.verdict == "over" and .dropped_frame == null'
    course_config 600 'int(1.43 + t * 0.618 % 1)' <<<$'[sweep a]\nn = 1\n[budget]\ntime = 2ms\nat = 1'
    run -0 --separate-stderr simsweep run job.ini --json --no-plots
    json '.sweeps[0] | .drift.kind == "steady" and .at.verdict == "under"'
}

@test "ticks that still fall put a warning on the exponent, and a warm-up that has ended is left out" {
    local rest=$'[measure]\nwarmup_ticks = 2\n[sweep a]\nn = 1, 2, 4, 8\n[budget]\nmax_exponent = 1.5\nrange = 1..8'
    course_config 20 'n * n + 600 * 0.9 ^ t' <<<"$rest"
    run -0 simsweep run job.ini --no-plots
    [[ $output =~ exponent[^$'\n']*still\ warming\ up ]]
    said "run longer"
    run --separate-stderr simsweep gate job.ini --json
    json '.gate.verdict == "inconclusive" and .sweeps[-1].drift.kind == "warming"'
    course_config 500 'n * n + 600 * 0.9 ^ t' <<<"$rest"
    run -0 --separate-stderr simsweep run job.ini --json --no-plots
    json '.sweeps[0] | .drift.kind == "steady" and .drift.warm_up_ticks > 30 and (.exponent.value - 2 | fabs) < 0.1'
    run -1 simsweep gate job.ini
}

@test "the gate runs a plug-in as far as at_tick, or as its parameter allows" {
    ageing_plugin 1 <<<$'time = 1s\nat_tick = 700'
    run --separate-stderr simsweep gate job.ini --json
    json '.sweeps[0] | .drift.ticks == 700 and .points[0].probes.age == 700'
    ageing_plugin 1 <<<$'time = 1s\nat_tick = 1M'
    run --separate-stderr simsweep gate job.ini --json
    json '.sweeps[0].drift.ticks == 2000'
}

@test "a plug-in's memory that rises with the ticks is said" {
    ageing_plugin 500k </dev/null
    run -0 simsweep run job.ini --no-plots
    said "memory rises with the ticks"
    ageing_plugin 1 </dev/null
    run -0 --separate-stderr simsweep run job.ini --json --no-plots
    json '.sweeps[0].drift | .ticks == 32 and .rising_memory == null'
}

@test "a job without ticks has no drift" {
    run -0 --separate-stderr simsweep run -n 1 -r 1 --json --no-plots -- true '{n}'
    json '.sweeps[0] | has("drift") and .drift == null'
}

@test "the lesson's colony multiplies to what the world supports, where a uniform world starts" {
    local density=()
    for world in 'colony 1' 'colony 40' 'uniform 1'; do
        printf '[target]\nplugin = ecosystem\n[sweep a]\nn = 1600\nforagers = n\nlayout = %s\nticks = %s\n' "${world% *}" "${world#* }" | config
        density+=("$(simsweep run job.ini -r 1 --json --no-plots | jq '.sweeps[0].points[0].probes.density')")
    done
    jq -en "${density[0]} < ${density[2]} / 4 and ${density[1]} > ${density[2]} * 0.8"
}

@test "a rise that too few samples show is said, and gives no pass at a later tick" {
    market_config 0.0015 'at_tick = 100k'
    run -0 --separate-stderr simsweep run job.ini -r 1 --json --no-plots
    json '.sweeps[0] | .at.verdict == "inconclusive" and any(.caveats[]; contains("seem to rise"))'
    market_config 0 'at_tick = 100k'
    run -0 --separate-stderr simsweep run job.ini -r 1 --json --no-plots
    json '.sweeps[0] | .at.verdict == "under" and all(.caveats[]; contains("rise") | not)'
}
