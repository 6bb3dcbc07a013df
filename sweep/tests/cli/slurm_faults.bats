#!/usr/bin/env bats
# What a one-node Slurm cannot be made to do: stand-ins for its commands answer as a large cluster may.
load common

# sbatch runs the tasks at once, and squeue lists nothing that it has not been told to. Each first sources
# NAME.hook if there is one, and logs its arguments.
setup() {
    cd "$BATS_TEST_TMPDIR" || return
    mkdir bin
    cat >bin/stand-in <<'END'
#!/bin/bash
name=${0##*/}
cd "${0%/bin/*}" || exit
[[ $* != *--test-only* ]] || exit 0
echo "$*" >>"$name.log"
turn=$(wc -l <"$name.log")
last=$(grep -o 'array=0-[0-9]*' <<<"$*" | cut -d- -f2)
run_tasks() {
    cat >script
    for i in $(seq 0 "$last"); do SLURM_ARRAY_TASK_ID=$i sh script; done
}
[ ! -e "$name.hook" ] || . "./$name.hook"
case $name in
scontrol) printf '\nMaxArraySize = 1001\n' ;;
sbatch) run_tasks && echo "$turn${cluster:+;$cluster}" ;;
esac
END
    chmod +x bin/stand-in
    for name in sbatch squeue scancel scontrol; do ln -s stand-in "bin/$name"; done
    PATH=$PWD/bin:$PATH
    unset SBATCH_CLUSTERS
}

# Lines of [slurm] come as arguments.
job() {
    printf '%s\n' '[target]' "command = sh -c 'echo {n} >>calls'" '[measure]' 'repetitions = 1' 'warmup = 0' \
        '[sweep a]' 'n = 1,2,3,4,5' '[slurm]' "$@" | config
}

each_point_ran_once() {
    run -0 --separate-stderr simsweep run "$@" --json --no-plots
    json '.complete'
    [ "$(sort calls | xargs)" = "1 2 3 4 5" ]
}

@test "switches reach sbatch as they were asked for" {
    job 'requeue = no' 'oversubscribe = no' 'kill-on-invalid-dep = yes' 'contiguous = yes' 'hold = no'
    each_point_ran_once --slurm job.ini
    [[ $(<sbatch.log) == *" --no-requeue --kill-on-invalid-dep=yes --contiguous --exclusive --job-name=simsweep" ]]
    rm calls sbatch.log
    job 'requeue = yes' 'oversubscribe = yes'
    each_point_ran_once --slurm job.ini
    [[ $(<sbatch.log) == *".log --requeue --oversubscribe --job-name=simsweep" ]]
}

@test "an option that would hide the job's id is refused, even abbreviated" {
    for option in quiet qui; do
        job "$option = yes"
        run -2 simsweep run --slurm job.ini
        said "job.ini:9: found '$option'"
    done
    [ ! -e sbatch.log ]
}

@test "points that ask for the same things share an array" {
    job 'nodes = {nodes}'
    sed -i 's/^\[slurm\]/nodes = ceil(n \/ 4)\n&/' job.ini
    each_point_ran_once --slurm job.ini
    [ "$(grep -o 'array=[0-9-]*\|nodes=[0-9]*' sbatch.log | xargs)" = "array=0-3 nodes=1 array=0-0 nodes=2" ]
}

@test "a sweep that only [slurm] sees is refused without Slurm" {
    job 'ntasks = {n}'
    run -0 simsweep run job.ini --no-plots
    sed -i 's/echo {n}/echo/' job.ini
    run -2 simsweep run job.ini
    said "only [slurm] is given n"
}

@test "a job on another cluster is followed there, and resume does not submit it again" {
    job
    echo 'cat >script; echo "7;other"; exit' >sbatch.hook
    echo '[[ $* != *--clusters=other* ]] || { echo CLUSTER: other; echo 7 PENDING; }' >squeue.hook
    SBATCH_CLUSTERS=other run -0 simsweep run --slurm --detach job.ini --out out
    run -0 simsweep run --resume out --detach
    [ "$(wc -l <sbatch.log)" = 1 ]

    echo 'rm squeue.hook' >scancel.hook
    simsweep run --resume out --no-plots >/dev/null 2>&1 3>&- &
    local driver=$! asked
    asked=$(wc -l <squeue.log)
    eventually sh -c "[ \$(wc -l <squeue.log) -gt $((asked + 1)) ]"
    kill -INT "$driver"
    wait "$driver" || true
    [ "$(<scancel.log)" = "--quiet --clusters=other 7" ]
}

@test "files that appear only after the tasks have ended are waited for" {
    job
    cat >sbatch.hook <<'END'
[ -d out/shards ] || exit 1
run_tasks && mv out/shards late && mkdir out/shards && echo 1 && exit
END
    echo '(sleep 1; mv late/* out/shards) >/dev/null 2>&1 3>&- &' >squeue.hook
    each_point_ran_once --slurm job.ini --out out
}

@test "more points than may be queued go in waves" {
    job
    cat >sbatch.hook <<'END'
if ((last > 1)) || [ -e full ]; then echo 'sbatch: error: AssocMaxSubmitJobLimit' >&2 && exit 1; fi
touch full
END
    echo 'rm -f full' >squeue.hook
    each_point_ran_once --slurm job.ini
}

@test "a limit that leaves no room at all is reported" {
    job
    echo "echo 'sbatch: error: QOSMaxSubmitJobPerUserLimit' >&2; exit 1" >sbatch.hook
    run -3 simsweep run --slurm job.ini --no-plots
    said QOSMaxSubmitJobPerUserLimit
}

@test "a controller that does not answer for a while is asked again" {
    job
    cat >squeue.hook <<'END'
((turn > 4)) || { echo 'slurm_load_jobs error: Socket timed out on send/recv operation' >&2 && exit 1; }
END
    each_point_ran_once --slurm job.ini
}

@test "an sbatch that times out is repeated only if its job is not in the queue" {
    job
    local time_out="echo 'Batch job submission failed: Socket timed out on send/recv operation' >&2 && exit 1"
    echo "run_tasks; $time_out" >sbatch.hook
    cat >squeue.hook <<'END'
[[ $* != *--name=simsweep* ]] || printf '8 /elsewhere\n9 %s\n' "$(realpath out/slurm)"
END
    each_point_ran_once --slurm job.ini --out out
    [ "$(<out/slurm/jobs)" = 9 ]

    rm -r out calls sbatch.log squeue.hook
    echo "((turn > 1)) || { $time_out; }" >sbatch.hook
    each_point_ran_once --slurm job.ini --out out
    [ "$(<out/slurm/jobs)" = 2 ]
}

@test "no variable can hide the job from squeue or scancel" {
    job
    export SCANCEL_ACCOUNT=a SCANCEL_QOS=a SCANCEL_USER=a SCANCEL_WCKEY=a SQUEUE_LICENSES=a SBATCH_ACCOUNT=mine
    echo 'cat >/dev/null; echo 7; exit' >sbatch.hook
    echo 'env >squeue.env; touch asked; [ -e scancel.env ] || echo 7 PENDING' >squeue.hook
    echo 'env >scancel.env' >scancel.hook
    simsweep run --slurm job.ini --no-plots 3>&- &
    eventually test -e asked
    kill $!
    wait $! || true
    run -1 grep -E '^S(CANCEL|QUEUE)_' squeue.env scancel.env
    grep -q '^SBATCH_ACCOUNT=mine' scancel.env
}
