#!/usr/bin/env bats
load common

# Says that its ticks took 900, n, n and 4n ms, of which half went on moving. More of [budget] comes from stdin.
ticking_config() {
    config <<'END'
[target]
command = awk 'BEGIN { split(900 " " {n} " " {n} " " 4 * {n}, ms)
    for (i = 1; i <= 4; i++) print "move took", ms[i] / 2, "ms; tick took", ms[i], "ms" }'
repeated = ticks
clock = tick
cpu_timers = tick, move
[timers]
any = (?<name>\w+) took (?<time>\S+)
[measure]
warmup_ticks = 1
[sweep a]
n = 1, 2, 4, 8, 16
[budget]
END
    cat >>job.ini
}

# Compiles the plug-in with those flags, and sweeps it over $SIZES.
phased() {
    cc -shared -fPIC -I"$ROOT/sweep/include" "$ROOT/sweep/tests/plugins/phased.c" -o phased.so "$@"
    printf '[target]\nplugin = ./phased.so\n[measure]\nticks = 4\n[sweep a]\nn = %s\n' "${SIZES:-1, 2}" | config
}

@test "a command's ticks give the mean, the worst, the phases and the dropped frame, also once stored" {
    ticking_config <<<'time = 10ms'
    run -0 simsweep run job.ini -r 2 --no-plots --out out
    run -0 --separate-stderr simsweep report out --json --no-plots
    json '.per_tick and (.sweeps[0].points | map(.min_s * 1000, .worst_tick_s * 1000 | round))[:6] == [2, 4, 4, 8, 8, 16]'
    json '.sweeps[0].systems | map(.name, (.points[2].min_s * 1000 | round)) == ["move", 4, "(other)", 4]'
    json '.sweeps[0].dropped_frame | .n == 4 and .steady_n == 2 and .sure'
}

@test "a tick's total is its whole, and timers that overlap fail until the clock is named" {
    config <<'END'
[timers]
any = ^(?<name>\w+) took (?<time>\S+)
[sweep a]
n = 1
[budget]
at = 1
time = 30min
[target]
repeated = ticks
command = printf '%s took %s min\n' move 5 collide 10 total 60 move 5 collide 10 total 6{n}
END
    run -1 --separate-stderr simsweep gate job.ini --json
    json '.sweeps[0] | .points[0].min_s == 3630 and [.systems[].name] == ["move", "collide", "(other)"]'
    sed -i 's/total/step/g' job.ini
    run -3 simsweep gate job.ini
    said "the timers add up to 9060 s"
    echo 'clock = step' >>job.ini
    run -1 simsweep gate job.ini
    run -0 simsweep gate job.ini --budget 1h1m
}

@test "worst_tick is a claim, and needs ticks" {
    ticking_config <<<$'at = 4\ntime = 10ms\nworst_tick = 17ms'
    run -0 simsweep gate job.ini
    ticking_config <<<$'at = 4\nworst_tick = 15ms'
    run -1 simsweep gate job.ini --out out
    said "worst_tick: even the minimum"
    run -0 --separate-stderr simsweep report out --json --no-plots
    json '.gate.claims | map(.name, .verdict) == ["worst_tick", "over"]'
    printf '[target]\ncommand = true {n}\n[budget]\nat = 4\nworst_tick = 1s\n' | config
    run -2 simsweep gate job.ini
    said "job.ini:5: worst_tick needs ticks"
}

@test "a system that a pattern finds can have a budget, and one that never shows fails the gate" {
    ticking_config <<<$'at = 4\nsystem.move = 5ms\nsystem.(other) = 5ms'
    run -0 simsweep gate job.ini
    ticking_config <<<$'at = 4\nsystem.move = 3ms'
    run -1 simsweep gate job.ini
    ticking_config <<<$'at = 4\nsystem.mvoe = 5ms'
    run -3 simsweep gate job.ini
}

@test "a timer with several values is exit 3 until repeated says which counts" {
    printf '[timers]\nt = took (\\S+)\n[sweep a]\nn = 99\n[target]\nclock = t\n' | config
    echo 'command = yes took 0.5 | head -n {n}; echo took 0.001' >>job.ini
    run -3 simsweep run job.ini -r 1 --no-plots
    said "repeated = last"
    echo 'repeated = sum' >>job.ini
    run -0 --separate-stderr simsweep run job.ini -r 1 --no-plots --json
    json '.sweeps[0] | .points[0].min_s == 49.501 and .systems == [] and .binding_system == null'
    sed -i 's/= sum/= tick/' job.ini
    run -2 simsweep run job.ini
    said "did you mean 'ticks'"
}

@test "a plug-in's phases take the place of their system" {
    phased
    run -0 --separate-stderr simsweep run job.ini -r 1 --no-plots --json
    json '.sweeps[0] | [.systems[].name] == ["draw", "collide", "rebuild", "(other)"]'
    json '.sweeps[0] | [.systems[1:3][].points[].min_s * 1e9 | round] == [1000, 2000, 4000, 4000]'
    json '.sweeps[0] | ([.systems[].points[0].min_s] | add) / .points[0].min_s - 1 | fabs < 1e-6'
    run -0 simsweep describe ./phased.so
    said "rebuild"
}

@test "a plug-in from before phases has none read, and a wrong phase is explained" {
    phased '-DSTRUCT_SIZE=offsetof(simsweep_plugin, phases)'
    run -0 --separate-stderr simsweep run job.ini -r 1 --no-plots --json
    json '[.sweeps[0].systems[].name] == ["step", "draw"]'
    SIZES=13 phased
    run -3 simsweep run job.ini -r 1 --no-plots
    said "the phase collide gave -1"
    phased '-DPART_OF="stop"'
    run -3 simsweep run job.ini
    said "its phase 'collide' needs"
}
