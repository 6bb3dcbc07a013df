#!/usr/bin/env bats
load common

# Sweeps n = 1, 2, 3 of the [target] keys and further sections on stdin, and expects that exit status.
sweep() {
    { printf '[sweep a]\nn = 1, 2, 3\n[target]\n' && cat; } >job.ini
    run "-$1" --separate-stderr simsweep run job.ini --json -r 2 --no-plots --out out "${@:2}"
}

@test "redirection happens, and the command runs in the config's folder" {
    mkdir deck
    echo hello >deck/in.txt
    printf '[target]\ncommand = cat - {here}/in.txt < in.txt > out{n}\n[sweep a]\nn = 7\n' >deck/job.ini
    simsweep run deck/job.ini --no-plots
    [ "$(cat deck/out7)" = $'hello\nhello' ]
}

@test "a crash is no minimum and no ceiling, shows both streams, and is exit 3" {
    sweep 3 --budget 1h <<<'command = echo to-out; echo to-err >&2; test {n} -lt 3'
    verdicts "under under failed"
    json '.sweeps[0].points[2].min_s == null and .sweeps[0].ceiling.n == null'
    said "exited with status 1"
    [[ ${stderr:?} == *to-out*to-err* ]]
    [ "$(grep -c ',ok,' out/samples.csv)" = 4 ]
}

@test "a crash is not hidden by the rest of a pipeline, and stopping a writer is no crash" {
    sweep 3 --budget 1h <<<'command = yes | head -n 1; test {n} != 2 | tee log'
    verdicts "under failed under"
    rm -r out
    sweep 0 <<<'command = yes | head -n {n}'
}

@test "a failure that merely mentions memory costs only its point" {
    sweep 3 --budget 1h <<<'command = echo "Per MPI rank memory allocation = 3 Mbytes"; test {n} != 1'
    verdicts "failed under under"
}

@test "a setup that writes outside its folder never leaves a point with another's file" {
    sweep 0 <<<$'setup = echo {n} > {here}/deck\ncommand = grep -x {n} {here}/deck'
}

@test "a missing program is exit 3" {
    sweep 3 <<<'command = ./absent {n}'
    said "cannot run './absent'"
}

@test "reject fails a point that exits 0" {
    sweep 3 --budget 1h <<<$'command = if [ {n} = 2 ]; then echo run aborted >&2; fi\nreject = abort\\w+'
    verdicts "under failed under"
    said "'aborted'"
}

@test "expect takes placeholders, and a miss shows the output" {
    sweep 3 --budget 1h <<<$'command = echo "ran 2 cells, ran 11 cells"\nsetup = true {n}\nexpect = ran {n} cells'
    verdicts "failed under failed"
    said "nothing in the output matches expect = ran 1 cells"
    said "ran 2 cells"
}

@test "timers become systems, probes are kept, and the environment is set" {
    sweep 0 <<'END'
command = echo "solve {n}e-3 s, io 5ms, mode $MODE"
expect = mode deep search {n}$
[env]
MODE = {mode} {n}   # a comment
[production]
mode = "deep search"
[timers]
solve = solve (\S+)
io = io (\w+)
[probes]
level = search (\d+)
END
    json '.sweeps[0].systems | map(select(.name != "(other)") | {(.name): [.points[].min_s]}) | add == {solve: [0.001, 0.002, 0.003], io: [0.005, 0.005, 0.005]}'
    json '.sweeps[0].points[2] | .probes.level == 3 and .params.mode == "deep search"'
}

@test "a timer that is not a time fails its point, and a time of 0 does not" {
    sweep 3 --budget 1s <<<$'command = echo 0 1,5 nan | cut -d" " -f{n}\nclock = t\n[timers]\nt = ^(\\S+)$'
    verdicts "under failed failed"
    json '.sweeps[0].points[0].min_s == 0'
    said "captured '1,5'"
}

@test "each repetition finds the folder as setup left it, and setup runs once a point" {
    sweep 0 <<'END'
setup = touch f{n} && pwd > where && mkdir {here}/setup{n}
command = test "$(ls)" = "$(printf 'f{n}\nwhere')" && test "$(cat where)" = "$(pwd)" && rm f{n} && touch litter
END
    [ "$(echo setup?)" = "setup1 setup2 setup3" ]
    [ ! -e out/.simsweep.work ]
}

@test "a failed setup never lets an earlier point's files be used" {
    sweep 3 --budget 1h <<<$'setup = touch input && test {n} != 2\ncommand = test -e input && echo {n} >> {here}/ran'
    verdicts "under failed under"
    said "setup exited with status 1"
    run ! grep -q 2 ran
}

@test "a timeout beyond the budget is over, and ends that sweep alone" {
    sweep 0 --budget 1ms <<<$'command = test {n} != 2 || sleep 60\ntimeout = 1s\n[sweep b]\nn = 3, 4'
    json '.sweeps[0].points | .[1].verdict == "over" and .[1].min_s == null and .[2].verdict == "skipped"'
    json 'all(.sweeps[1].points[]; .samples == 2)'
    grep -Eq '^a,2,total,1,[0-9.]+,timeout' out/samples.csv
}

@test "a timeout within the budget, or under clock, is a failure" {
    sweep 3 --budget 1h <<<$'command = sleep 6{n}\ntimeout = 0.1s'
    verdicts "failed skipped skipped"
    rm -r out
    sweep 3 --budget 0.1s <<<$'command = sleep 6{n}\ntimeout = 0.1s'
    rm -r out
    sweep 3 --budget 1ms <<<$'command = sleep 6{n}\ntimeout = 0.1s\nclock = t\n[timers]\nt = (.)'
    verdicts "failed skipped skipped"
}

@test "no descendant survives a timeout, even one that ignores TERM and leaves the session" {
    sweep 0 --budget 1ms <<'END'
command = sh -c 'trap "" TERM; sleep 60{n} & echo $! > pids; setsid sleep 60 & echo $! >> pids; wait'
timeout = 1s
END
    [ "$(wc -l <pids)" = 2 ]
    while read -r pid; do is_gone "$pid"; done <pids
}

@test "a descendant that outlives the command fails the point and is ended" {
    sweep 3 --budget 1h <<<'command = if [ {n} = 2 ]; then setsid sleep 60 & echo $! > pid; fi'
    verdicts "under failed under"
    said "left a process running"
    is_gone "$(cat pid)"
}

@test "each point reports its own peak memory" {
    config <<'END'
[target]
command = dd if=/dev/zero of=/dev/null count=1 bs={bytes}
[sweep a]
n = 1, 2
bytes = 200M / n^8
END
    run -0 --separate-stderr simsweep run job.ini --json -r 2 --out out
    json '.sweeps[0].points | .[0].max_rss_bytes > 2e8 and .[1].max_rss_bytes < 2e7 and .[0].cpu_s > 0'
    [ -s out/memory.svg ]
}

@test "running out of memory fails the point and ends the sweep's growth" {
    sweep 3 --budget 1h <<<$'command = dd if=/dev/zero of=/dev/null count=1 bs={bytes}\nmemory_limit = 100MB\n[env]\nLC_ALL = C\n[production]\nbytes = 1M * n^8'
    verdicts "under failed skipped"
    said "out of memory"
}

@test "a target that prints a gigabyte neither blocks nor fills memory" {
    [ -n "${SANITIZE:-}" ] || ulimit -v 100000
    run -0 simsweep run -n 1G -r 1 -w 0 --no-plots --expect 'done$' --reject aborted -- 'head -c {n} /dev/zero; echo done'
}

@test "a command keeps the user's CPU mask, or is pinned inside it" {
    local allowed last
    allowed=$(grep Cpus_allowed_list /proc/self/status)
    last=$(grep -o '[0-9]*$' <<<"$allowed")
    local flags=(-n 1 -r 1 --no-plots -- 'grep Cpus_allowed_list /proc/self/status > mask{n}')
    simsweep run "${flags[@]}"
    [ "$(cat mask1)" = "$allowed" ]
    taskset -c "$last" simsweep run --cpus 2 "${flags[@]}"
    [ "$(cut -f2 mask1)" = "$last" ]
}

@test "a target starts with default signals, no input and no stray variable" {
    (
        trap '' PIPE
        echo unread | simsweep run -n 1 -r 1 --no-plots -- 'cat > input{n}; env > variables; grep -E "^Sig(Ign|Blk)" /proc/self/status > signals'
    )
    [ ! -s input1 ]
    run ! grep -q HWLOC variables
    [ "$(grep -c '0000000$' signals)" = 2 ]
}

@test "the largest scales finish" {
    run -0 --separate-stderr simsweep run -n 2147483646..2147483647 -r 1 --json --out out -- true '{n}'
    json '[.sweeps[0].points[].n] == [2147483646, 2147483647]'
}
