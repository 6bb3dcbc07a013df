#!/usr/bin/env bats
load common
load slurm_node

setup_file() {
    # Nothing here may reach a cluster that the user has configured.
    unset SLURM_CONF
    export PATH=$PATH:/usr/sbin
    ! can_start_slurm || slurm_start
}

setup() {
    [ -n "${SLURM_CONF:-}" ] || skip "Slurm is not installed, or the host's name does not resolve to loopback"
    cd "$BATS_TEST_TMPDIR" || return
}

teardown_file() {
    slurm_stop
}

teardown() {
    [ -n "${SLURM_CONF:-}" ] || return 0
    scancel --user "$(id -un)"
    eventually queue_is_empty
}

# The point n = 2 blocks for as long as the file `block` exists. Further sections come from stdin.
job() {
    cat >sim <<'END'
#!/bin/sh
echo "$1" >>calls
[ "$1" = 2 ] && [ -e block ] || exit 0
echo "$$" >pid
echo "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID" >task
exec sleep 600
END
    chmod +x sim
    { printf '[target]\ncommand = ./sim {n}\n[measure]\nrepetitions = 2\nwarmup = 0\n[sweep a]\nn = %s\n' "$1" && cat; } >job.ini
}

@test "more points than one array holds become an ordinary run, on exclusive nodes" {
    job 1,2,3,4 <<<$'[slurm]\npartition = main\ntime = 00:05:00'
    run -0 --separate-stderr simsweep run --slurm job.ini --json --out "my %j run"
    json '.complete and all(.sweeps[0].points[]; .samples == 2)'
    [ "$(grep -c ",$(hostname)," "my %j run/samples.csv")" = 8 ]
    [ "$(grep -c . "my %j run/slurm/jobs")" = 2 ]
    [ -s "my %j run/overview.svg" ]
    run -0 scontrol show job "$(head -1 "my %j run/slurm/jobs")_0"
    said TimeLimit=00:05:00
    said OverSubscribe=NO
}

@test "a plug-in is pinned inside its task, and a wrong axis still gets its number" {
    printf '[target]\nplugin = ecosystem\n[production]\nforagers = n\n[sweep a]\nn = 1k\nforagers = n / 10\n[slurm]\nexclusive = no\n' | config
    run -0 --separate-stderr simsweep run --slurm job.ini -r 2 --json --no-plots
    json '.sweeps[0] | .points[0].samples == 2 and .axis.status == "differs" and .axis.understates_by > 0'
}

@test "a cancelled task shows as missing, and resume submits only that" {
    job 1,2,3 </dev/null
    touch block
    simsweep run --slurm job.ini --json --no-plots --out out >summary.json 2>messages 3>&- &
    local driver=$! status=0
    eventually test -s task
    scancel "$(cat task)"
    wait "$driver" || status=$?
    [ "$status" = 3 ]
    grep -q '1 point is missing' messages
    jq -e '.complete == false and [.sweeps[0].points[].samples] == [2, 0, 2] and .sweeps[0].points[1].verdict != "failed"' summary.json
    rm block calls
    run -0 --separate-stderr simsweep run --resume out --json --no-plots
    json '.complete and all(.sweeps[0].points[]; .samples == 2)'
    [ "$(xargs <calls)" = "2 2" ]
}

@test "Ctrl-C cancels the array" {
    job 2,3,4 </dev/null
    touch block
    simsweep run --slurm job.ini --no-plots --out out >/dev/null 2>&1 3>&- &
    local driver=$! status=0
    eventually test -s task
    kill -INT "$driver"
    wait "$driver" || status=$?
    [ "$status" = 130 ]
    queue_is_empty
    is_gone "$(cat pid)"
}

@test "--detach returns while the jobs wait, and resume collects them without submitting again" {
    job 1,2 <<<$'[slurm]\npartition = closed'
    run -0 simsweep run --slurm --detach job.ini --out out
    said "simsweep run --resume out"
    run -0 simsweep run --resume out --detach
    [ "$(squeue -h -r | wc -l)" = 2 ]
    run -0 simsweep report out
    said incomplete
    scontrol update JobId="$(cat out/slurm/jobs)" Partition=main
    run -0 --separate-stderr simsweep run --resume out --json --no-plots
    json '.complete and all(.sweeps[0].points[]; .samples == 2)'
    [ "$(wc -l <calls)" = 4 ]
}

@test "what sbatch refuses is explained" {
    job 1 <<<$'[slurm]\npartition = nowhere'
    run -2 simsweep run --slurm job.ini
    said "nvalid partition"
    job 1 <<<$'[slurm]\npartiton = main'
    run -2 simsweep run --slurm job.ini
    [ ! -e results ]
    job 1 <<<$'[slurm]\narray = 1-9'
    run -2 simsweep run --slurm job.ini
    said "job.ini:9:"
}

@test "each point gets its own ranks, and what srun's tasks use is unknown, not srun's own" {
    config <<'END'
[target]
command = srun sh -c 'echo "$SLURM_NTASKS" >>ranks; sleep 0.1'
[sweep a]
n = 1,2
[slurm]
ntasks = {n}
[measure]
repetitions = 1
warmup = 0
END
    run -0 --separate-stderr simsweep run --slurm job.ini --json --no-plots --out out
    [ "$(sort ranks | xargs)" = "1 2 2" ]
    json 'all(.sweeps[0].points[]; .min_s > 0 and .max_rss_bytes == null and .cpu_s == null)'
}

@test "a study gives each count its own tasks, and the login node's CPUs mark none of them" {
    config <<'END'
[target]
command = srun sh -c 'echo "$SLURM_NTASKS" >>ranks; [ "$SLURM_PROCID" != 0 ] || echo took $((600 / SLURM_NTASKS))'
clock = solve
[timers]
solve = took (\S+)
[scaling strong]
ranks = 1, 2
[slurm]
ntasks = {ranks}
[measure]
repetitions = 1
warmup = 0
END
    run -2 simsweep run job.ini
    said "only [slurm] is given ranks"
    run -0 --separate-stderr taskset -c "$(taskset -cp $$ | grep -Eo '[0-9]+$')" simsweep run --slurm job.ini --json --no-plots --out out
    [ "$(sort ranks | xargs)" = "1 2 2" ]
    json '.scalings[0].points | map([.workers, .speedup, .oversubscribed]) == [[1, 1, false], [2, 2, false]]'
}

@test "mpirun starts a rank for each task" {
    needs mpirun
    config <<'END'
[target]
command = mpirun --allow-run-as-root -np {n} sh -c 'echo "$OMPI_COMM_WORLD_SIZE of $SLURM_JOB_CPUS_PER_NODE" >>ranks'
[sweep a]
n = 2
[slurm]
ntasks = {n}
[measure]
repetitions = 1
warmup = 0
END
    run -0 simsweep run --slurm job.ini --no-plots --out out
    [ "$(xargs <ranks)" = "2 of 2 2 of 2" ]
}

@test "a memory claim on srun's tasks is an error, even behind a script" {
    printf '#!/bin/sh\n%s sleep 0.2\n' srun >remote
    printf '#!/bin/sh\n%s sleep 0.2\n' env >local
    chmod +x remote local
    printf '[target]\ncommand = ./remote {n}\n[budget]\nat = 1\nmemory = 200MB\n' | config
    run -3 simsweep gate job.ini
    said "peak memory is not known"
    sed -i s/remote/local/ job.ini
    run -0 simsweep gate job.ini
}

@test "tasks get a secret that is in none of the run's files, even without the config" {
    local secret=s3cr3t-Zq81xW0pLm4v
    # shellcheck disable=SC2016
    run -0 simsweep run --slurm -r 1 -w 0 --no-plots --out out <(
        printf '[target]\ncommand = echo $LICENSE_KEY {n} >seen\n[env]\nLICENSE_KEY = %s\n[sweep a]\nn = 1\n' "$secret"
    )
    [ "$(cat seen)" = "$secret 1" ]
    run -1 grep -rF "$secret" out
}

@test "seeds and the course of ticks come back from the tasks" {
    config <<'END'
[target]
command = awk 'BEGIN { for (t = 1; t <= 100; t++) print "step took", {n} * {seed} * (1 + t / 20), "ms" }'
repeated = ticks
clock = step
cpu_timers = step
[timers]
step = step took (\S+)
[measure]
seeds = 2, 5
repetitions = 3
[sweep a]
n = 1, 2
END
    run -0 --separate-stderr simsweep run job.ini --slurm --json --no-plots
    json '.sweeps[0] | .drift.kind == "rising" and all(.points[]; .worst_seed == 5 and [.seeds[].seed] == [2, 5])'
}
