#!/usr/bin/env bats
load common

has_lines() {
    [ -e "$1" ] && [ "$(wc -l <"$1")" -ge "$2" ]
}

# The third point blocks, with a child in a session of its own, for as long as the file `block` exists.
start_blocked_run() {
    touch block
    cat >sim <<'END'
#!/bin/sh
echo "$1" >>calls
[ "$1" = 3 ] && [ -e block ] || exit 0
setsid sleep 600 &
printf '%s\n' $$ $! >pids
wait
END
    chmod +x sim
    printf '[target]\ncommand = ./sim {n}\n[sweep a]\nn = 1, 2, 3\n[measure]\nrepetitions = 2\nwarmup = 0\n' >job.ini
    simsweep run job.ini --out out --json --no-plots >summary.json 2>messages 3>&- &
    driver=$!
    eventually has_lines pids 2
}

end_driver() {
    local status=0
    kill "-$1" "$driver"
    wait "$driver" || status=$?
    [ "$status" = "$2" ]
    while read -r pid; do eventually is_gone "$pid"; done <pids
    rm block
}

@test "Ctrl-C ends the whole tree and reports what was measured" {
    start_blocked_run
    end_driver INT 130
    jq -e '.complete == false and [.sweeps[0].points[].samples] == [1, 1, 0]' summary.json
    grep -q 'simsweep run --resume out' messages
}

@test "after SIGKILL nothing is left running, a torn row is dropped, and resume takes only the rest" {
    start_blocked_run
    end_driver KILL 137
    printf 'a,3,total,1,0.00' >>out/samples.csv
    run -0 simsweep report out
    said incomplete
    run -0 --separate-stderr simsweep run --resume out --json --no-plots
    json '.complete and all(.sweeps[0].points[]; .samples == 2)'
    [ "$(xargs <calls)" = "1 2 3 1 2 3 3" ]
    cp calls before
    run -0 simsweep run --resume out --no-plots
    cmp calls before
}

@test "resume refuses a run in progress, and a changed config, target or machine" {
    start_blocked_run
    run -2 simsweep run --resume out
    said "another simsweep is writing"
    end_driver TERM 143
    cp job.ini job.kept
    cp sim sim.kept
    cp out/run.json run.kept

    echo 'ticks = 1' >>job.ini
    run -2 simsweep run --resume out
    said "job.ini has changed"
    cp job.kept job.ini

    echo '# faster' >>sim
    run -2 simsweep run --resume out
    said "the target has changed"
    cp sim.kept sim

    jq '.machine.cpu_model = "Abacus"' run.kept >out/run.json
    run -2 simsweep run --resume out
    said "its CPU was Abacus"
    cp run.kept out/run.json

    run -2 simsweep run --resume out -r 9
    [ "$(count_samples out)" = 2 ]
    run -0 simsweep run job.ini --resume out --no-plots
}

@test "resume refuses a change to any point's input" {
    touch in1 in2
    simsweep run -n 1,2 -r 2 --out out --no-plots -- dd 'if=in{n}'
    echo changed >in2
    run -2 simsweep run --resume out
    said "in2 is not as it was"
}

@test "a reader that stops early costs no file" {
    simsweep run -n 1,2 -r 2 --out out -- true '{n}' | true
    [ -s out/overview.svg ]
}

@test "an export never writes over an input" {
    pretend_config 1 <<<$'[sweep a]\nn = 1'
    run -2 simsweep run --markdown job.ini job.ini
    run -2 simsweep run job.ini --out out --extrap out/samples.csv
}

@test "a file that the command itself rewrites does not stop a resume" {
    echo 1 >log
    touch -d yesterday log
    simsweep run -n 1,2 -r 2 -w 0 --out out --no-plots -- 'echo {n} > log'
    run -0 simsweep run --resume out --no-plots
}

@test "killed at seeded random moments, a run ends with each sample exactly once" {
    pretend_config 1 <<<$'[sweep a]\nn = 1..8\npoints = 4\n[sweep b]\nn = 3, 5\n[measure]\nrepetitions = 60\nwarmup = 0'
    RANDOM=2027
    : >kept
    for life in $(seq 25); do
        local how=(job.ini --out out)
        [ ! -e out/run.json ] || how=(--resume out)
        simsweep run "${how[@]}" --no-plots >/dev/null 2>&1 3>&- &
        sleep "$(printf '0.%03d' $((RANDOM % 40)))"
        ((life < 10)) || eventually test -e out/run.json
        kill -KILL $! 2>/dev/null || true
        wait $! || true
        [ -e out/run.json ] || continue
        simsweep report out >/dev/null
        # Every whole sample of earlier lives is still there, unchanged.
        grep ',total,' out/samples.csv >now || true
        cmp -n "$(wc -c <kept)" kept now
        cp now kept
    done
    run -0 --separate-stderr simsweep run --resume out --json --no-plots
    json '.complete and all(.sweeps[].points[]; .samples == 60)'
    [ "$(cut -d, -f1-4 out/samples.csv | sort -u | wc -l)" = $((1 + 6 * 60)) ]
    [ "$(wc -l <out/samples.csv)" = $((1 + 6 * 60)) ]
}

@test "a full disk is exit 3, and never a short file called complete" {
    run -3 bash -c 'ulimit -f 8; exec simsweep run -n 1,2 -r 200 --out out -- true {n}'
    said "cannot write"
    run -0 --separate-stderr simsweep report out --json
    json '.complete == false and .sweeps[0].points[0].samples > 0'
    run -0 --separate-stderr simsweep run --resume out --json --no-plots
    json '.complete and all(.sweeps[0].points[]; .samples == 200)'
    run -3 bash -c 'simsweep report out >/dev/full'
}
