# Memory as a budget. The job holds the bytes that it is told to, and refuses more than 500 MB.
load common
load repository

setup_file() {
    cc -O1 -g "$ROOT/sweep/bench/heap_job.c" -o "$BATS_FILE_TMPDIR/heap_job"
    export PATH=$BATS_FILE_TMPDIR:$PATH
}

# holding FORMULA VERB ARGUMENT...
holding() {
    simsweep "${@:2}" --set "bytes=$1" --no-plots -- heap_job plain 'block:{bytes}'
}

@test "memory over its budget at production's size is over, whatever the time" {
    run --separate-stderr holding '10k * n' run -n 1k,2k,3500 -r 1 --at 3500 --budget 1min --memory 30MB
    said 'Over budget'
    said 'Memory binds first'
    said 'simsweep why --of memory'
    run -0 --separate-stderr holding '10k * n' run -n 1k,2k,3500 -r 1 --at 3500 --budget 1min --memory 50MB --json
    json '.sweeps[0].at | .verdict == "under" and .bytes > 35e6 and .bytes < 40e6'
}

@test "quadratic memory is predicted to be over, and its linear twin within" {
    run --separate-stderr holding '4 * n^2' run -n 1500..6k -r 1 --at 200k --memory 2GB --json
    json '.sweeps[0] | .at.verdict == "over" and .at.low_bytes < 160e9 and .at.high_bytes > 160e9'
    json '.sweeps[0].ceiling | .limit == "memory" and .n > 20e3 and .n < 25e3'
    run -0 --separate-stderr holding '10k * n' run -n 250..3k -r 1 --at 20k --memory 2GB --json
    json '.sweeps[0].at.verdict == "under"'
}

@test "with no budget for memory, a need beyond this machine is still said" {
    run -0 --separate-stderr holding '4 * n^2' run -n 250..3k -r 1 --at 1G --json
    json '.sweeps[0].at.outgrows_machine'
    run -0 --separate-stderr holding '4 * n^2' run -n 250..3k -r 1 --at 4k --json
    json '.sweeps[0].at.outgrows_machine == false'
}

@test "a size that cannot fit is skipped, and never started" {
    run -0 --separate-stderr holding '4 * n^2' run -n 500,1k,2k,3k,1G,2G -r 1 --json
    json '[.sweeps[0].points[].samples] == [1, 1, 1, 1, 0, 0] and ([.sweeps[0].points[].failed_samples] | add) == 0'
    json '.sweeps[0].points[4].detail | test("predicted to need .* this machine has")'
}

@test "the gate stops a job at its memory budget, and lets its twin finish" {
    job='heap_job plain block:20e6 block:{n} && touch finished'
    run -1 --separate-stderr simsweep gate --at 400M --memory 30MB --budget 1min --no-plots -- "$job"
    said 'stopped at'
    [ ! -e finished ]
    run -1 --separate-stderr simsweep gate --at 400M --memory 30MB --no-plots -- heap_job plain 'small:{n}'
    said 'stopped at'
    run -0 --separate-stderr simsweep gate --at 1M --memory 30MB --no-plots -- "$job"
    [ -e finished ]
}

@test "ceiling and an open range need only a memory budget" {
    run -0 --separate-stderr holding '10k * n' ceiling -n 100.. --memory 40MB --json
    json '.sweeps[0].ceiling | .limit == "memory" and .basis == "measured" and .n > 3500 and .n < 4000'
    run --separate-stderr holding '10k * n' run -n 100.. -r 1 --memory 40MB --json
    json '.sweeps[0] | .ceiling.n > 3500 and .ceiling.n < 4000 and .points[-1].verdict == "over"'
    run -2 --separate-stderr holding '10k * n' ceiling -n 100..1k
}

@test "the picture of memory is carried on to production's size" {
    needs gnuplot
    run --separate-stderr simsweep run -n 250..3k -r 1 --at 20k --memory 100MB --set 'b=10k * n' --out out -- heap_job plain 'block:{b}'
    grep -q 'ceiling 9' out/memory.svg
}

@test "a wrong axis gets its factor for memory" {
    printf '%s\n' '[target]' 'command = heap_job plain block:{bytes} block:{n}' '[production]' 'bytes = 10k * n' \
        '[sweep held]' 'n = 1k,2k,4k' 'bytes = 10M' '[sweep whole]' 'n = 1k,2k,4k' >job.ini
    run --separate-stderr simsweep run job.ini -r 1 --json --no-plots
    json '.sweeps[0].axis.understates_memory_by | . > 3 and . < 4'
    json '.sweeps[1].axis.understates_memory_by == null'
}

@test "a change of memory between commits is said, and bisect finds it" {
    printf '%s\n' '[target]' 'command = sh job {n}' '[measure]' 'patience = 10ms' '[budget]' 'at = 1k' 'memory = 8MB' >job.ini
    for bytes in 2e6 2e6 12e6 12e6; do
        echo "exec heap_job plain block:$bytes" >job
        commit n
    done
    run -0 --separate-stderr simsweep bisect job.ini HEAD~3..HEAD --json
    hashes_are .first_bad HEAD~1
    sed -i 's/^memory.*/max_slowdown = 10000%/' job.ini
    commit n
    run --separate-stderr simsweep history job.ini HEAD~4..HEAD --no-plots
    [ "$(grep -c 'Peak memory goes from' <<<"$output")" = 1 ]
    run --separate-stderr simsweep gate job.ini --against HEAD~3 --no-plots
    said 'Peak memory goes from'
    run -0 --separate-stderr simsweep gate job.ini --against HEAD~1 --no-plots
    [[ $output != *'Peak memory goes from'* ]]
}

# why_of POWER COMMAND...
why_of() {
    simsweep why --of memory -n 500,1k,2k,4k,8k --at 10M --set 'a=500 * n' --set "b=80k * (n / 8k)^$1" --json --no-plots -- \
        "${@:2}" 'vector:{a}' 'small:{b}'
}

@test "why names a quadratic allocation in a child, and blames no twin" {
    needs valgrind
    run -0 --separate-stderr why_of 2 heap_job child
    json '.sweeps[0].functions[0] | .name == "agents" and .path == ["main", "agents"] and .share < 0.03'
    json '.sweeps[0].unaccounted_share | . > 0 and . < 0.6'
    run -0 --separate-stderr why_of 1 heap_job child
    json '.sweeps[0].lead_function | .name == "mesh" and .exponent.low < 1.25'
}

@test "why sees what Python held at its peak" {
    needs python3
    run -0 --separate-stderr why_of 2 python3 "$ROOT/sweep/bench/heap_job.py"
    json '.sweeps[0].functions[0] | .name == "agents" and .share < 0.05'
    json 'any(.sweeps[0].functions[]; .name == "(interpreter)")'
    run -2 --separate-stderr simsweep why --of space -n 1k..8k -- heap_job '{n}'
    said 'expected time or memory'
}
