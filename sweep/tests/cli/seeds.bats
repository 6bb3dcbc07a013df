#!/usr/bin/env bats
# Seeds, from the command line to the store and back.
# shellcheck disable=SC2016
load common

# A simulator that prints its own time, by default as many seconds as its seed. Further sections come from stdin.
seeded_config() {
    printf '#!/bin/sh\necho "$2" >>/dev/stderr\n%s\n' "${1:-echo took \$2}" >sim
    chmod +x sim
    { printf '[timers]\nt = took (\\S+)\n[target]\ncommand = {here}/sim {n} {seed}\nclock = t\n' && cat; } | config
}

SWEEP=$'[sweep a]\nn = 1k'
CLAIM=$'[budget]\ntime = 10s\nat = 1k\n[measure]\npatience = 10ms'

point() {
    jq -c ".sweeps[0].points[0] | $1"
}

@test "{seed} runs eight seeds, which a stored run and its bare samples still tell apart" {
    seeded_config <<<"$SWEEP"
    run -0 simsweep run job.ini --no-plots --out out
    said "the worst of 8 seeds"
    said "seeds' mean"
    for source in out out/samples.csv; do
        [ "$(simsweep report $source --json --no-plots | point '[.min_s, .worst_seed, .seeds_mean_s, [.seeds[].seed]]')" = '[8,8,4.5,[1,2,3,4,5,6,7,8]]' ]
    done
}

@test "a seed that the config sets stays fixed, unless seeds is set" {
    seeded_config <<<"$SWEEP"$'\nseed = 5'
    [ "$(simsweep run job.ini --json --no-plots | point '[.min_s, .seeds]')" = '[5,[]]' ]
    [ "$(simsweep run job.ini --json --no-plots --seeds 3,17 | point '[.min_s, [.seeds[].seed]]')" = '[17,[3,17]]' ]
}

@test "bad seeds are refused" {
    seeded_config <<<"$SWEEP"
    for seeds in 0 many 3,3 1,-2 1001 ','; do
        run -2 simsweep run job.ini --seeds $seeds
        said seeds
    done
    run -2 simsweep run -n 1k --seeds 3 -- echo '{n}'
    said "put {seed} in the command"
    seeded_config <<<"$SWEEP"$'\n[budget]\nover_seeds = best'
    run -2 simsweep run job.ini
    said "worst or mean"
}

@test "a failure names its seed, with a command that repeats it" {
    seeded_config '[ "$2" != 6 ] || exit 42; echo took 1' <<<"$SWEEP"
    run -3 simsweep run job.ini --no-plots --out out
    said "with seed 6"
    run -42 sh -c "$(simsweep report out --json --no-plots | jq -r '.sweeps[0].points[0].detail' | sed -n 's/^To repeat it: //p')"
    run -0 simsweep run job.ini --no-plots --seeds 5
}

@test "setup runs for each seed" {
    seeded_config 'cat input' <<<$'setup = echo took {seed} >input\n'"$SWEEP"
    [ "$(simsweep run job.ini --json --no-plots --seeds 3 | point '[.seeds[].min_s]')" = '[1,2,3]' ]
}

@test "a cache is caught at the costly seed, and a file that every seed rewrites is none" {
    seeded_config 'F=cache.$1.$2; if [ -f $F ]; then cat $F; else echo took 1 >$F; echo took $(($2 == 3 ? 100 : 1)); fi' <<<"$CLAIM"
    run -3 simsweep gate job.ini --no-plots
    said "cache of results"
    seeded_config '[ ! -f log ] || cat log; echo ran >log; echo took $((10 - $2))' <<<"$CLAIM"
    run -0 simsweep gate job.ini --no-plots
}

@test "--resume goes on with the seeds that were given" {
    seeded_config <<<"$SWEEP"
    simsweep run job.ini --no-plots --seeds 4,9,6 -r 2 --out out
    head -n 3 out/samples.csv >first && mv first out/samples.csv
    sed -i 's/"complete": *true/"complete": false/; s/"count": *6/"count": 2/' out/run.json
    [ "$(simsweep run --resume out --json --no-plots | point '[.seeds[] | [.seed, .samples]]')" = '[[4,2],[9,2],[6,2]]' ]
}

@test "a plug-in keeps its own seed, unless seeds is set, and each seed has its hash" {
    printf '[target]\nplugin = ecosystem\n[sweep a]\nn = 100\nforagers = n\n' | config
    [ "$(simsweep run job.ini --json --no-plots -r 1 | point .seeds)" = '[]' ]
    [ "$(simsweep run job.ini --json --no-plots -r 2 --seeds 3 | point '[.seeds[].hash] | unique | length')" = 3 ]
}

@test "two builds take turns seed by seed" {
    seeded_config 'echo took $(($2 * $3))' <<<"$SWEEP"
    sed 's/{seed}/{seed} 10/' job.ini >a.ini
    sed 's/{seed}/{seed} 12/' job.ini >b.ini
    run -1 simsweep compare a.ini b.ini --max-slowdown 5% --no-plots
    run -0 simsweep compare a.ini a.ini --max-slowdown 5% --no-plots
}

@test "a slowdown is blamed on the system that changed at the seed that is compared" {
    # Seed 2 is the costliest. The other system changes more, but only at seed 1.
    seeded_config 'if [ $2 = 2 ]; then echo took $3 near $3 far 0; else echo took 900 near 0 far $((4 * $3 - 4000)); fi' \
        <<<"$SWEEP"$'\n[measure]\nseeds = 2'
    sed -i 's/^t = .*/&\nnear = near (\\S+)\nfar = far (\\S+)/' job.ini
    sed 's/{seed}/{seed} 1000/' job.ini >a.ini
    sed 's/{seed}/{seed} 1200/' job.ini >b.ini
    run -1 simsweep compare a.ini b.ini --max-slowdown 5% --no-plots
    [[ $output == *"changed most: near"* && $output != *"changed most: far"* ]]
}

@test "a file's seed column makes seeds, and its run column does not" {
    printf 'n,seed,seconds\n1000,1,0.18\n1000,2,2.0\n1000,3,2.2\n' >times.csv
    [ "$(simsweep report times.csv --budget 200ms --json --no-plots | point '[.verdict, .worst_seed]')" = '["over",3]' ]
    sed -i 's/seed/run/' times.csv
    [ "$(simsweep report times.csv --budget 200ms --json --no-plots | point '[.verdict, .worst_seed]')" = '["variance",null]' ]
}
