load common

# Writes a results file with each time in turn at n = 1, 2, 3 and so on. A time of "crash" is a failed run.
results() {
    local file=$1 n=0
    shift
    echo n,seconds,exit_code >"$file"
    for seconds; do
        n=$((n + 1))
        if [ "$seconds" = crash ]; then echo "$n,0.001,139"; else echo "$n,$seconds,0"; fi >>"$file"
    done
}

@test "one sample a point shows a large change at every size, and otherwise cannot tell" {
    results a.csv 1 2 3 4
    results b.csv 100 200 300 400
    run -0 --separate-stderr simsweep compare a.csv b.csv --json
    json '.change == "slower" and .can_tell'
    results b.csv 1.1 2.1 2.9 4.4
    run -0 --separate-stderr simsweep compare a.csv b.csv --json
    json '.change == "not_shown" and (.can_tell | not)'
    run -0 simsweep compare a.csv b.csv
    said "Cannot tell"
    [[ $output != *"No difference"* ]]
}

@test "a crash at the largest size is failed, however much faster the rest is" {
    results a.csv 100 200 300 400
    results b.csv 1 2 3 crash
    run -0 --separate-stderr simsweep compare a.csv b.csv --json
    json '.change == "failed" and .sweeps[0].points[3].change == "failed"'
    results b.csv 1 2 3 4
    run -0 --separate-stderr simsweep compare a.csv b.csv --json
    json '.change == "faster"'
}

@test "a side is a config or results by its content, whatever its name" {
    results a.dat 1 2 3 4
    run -0 --separate-stderr simsweep compare a.dat <(cat a.dat) --json
    json '.sweeps[0].ratio.value == 1 and (.interleaved | not)'
    pretend_config 1 job.txt <<<$'[sweep s]\nn = 2'
    run -0 --separate-stderr simsweep compare job.txt job.txt -r 1 --json --no-plots
    json .interleaved
}

@test "systems are paired by name when only one side has a remainder worth showing" {
    for side in a:0.1 b:0; do
        echo n,system,seconds >"${side%:*}.csv"
        printf "%s,total,1\n%s,(other),${side#*:}\n%s,move,0.9\n" 10 10 10 20 20 20 40 40 40 >>"${side%:*}.csv"
    done
    for sides in 'a.csv b.csv' 'b.csv a.csv'; do
        run -0 --separate-stderr simsweep compare "${sides% *}" "${sides#* }" --json
        json '[.sweeps[0].points[] | [.systems[] | [.name, .a_s, .b_s]]] | unique == [[["move", 0.9, 0.9]]]'
    done
}

# Writes five samples at each SWEEP:N, of n seconds.
sweeps() {
    local file=$1
    shift
    echo sweep,n,seconds >"$file"
    for point; do
        for _ in 1 2 3 4 5; do echo "${point%:*},${point#*:},${point#*:}"; done
    done >>"$file"
}

@test "a sweep or a size that B lacks is no pass, though more than A has is" {
    sweeps old.csv move:{1,2,4,8} draw:{1,2,4,8}
    sweeps new.csv move:{1,2,4,8,16} draw:{1,2,4,8} sort:{1,2}
    run -0 simsweep compare old.csv new.csv --max-slowdown 20% --strict
    sweeps new.csv move:{1,2,4,8}
    run -1 simsweep compare old.csv new.csv --max-slowdown 20% --strict
    said "inconclusive. max_slowdown: B lacks the sweep 'draw'"
    sweeps new.csv move:{1,2} draw:{1,2,4,8}
    run -1 --separate-stderr simsweep compare old.csv new.csv --max-slowdown 20% --strict --json
    json '.gate.verdict == "inconclusive" and [.sweeps[].sizes_only_in_a] == [2, 0]'
    said "B lacks 2 sizes of 'move' (up to n = 8)"
    run -0 simsweep compare old.csv new.csv --max-slowdown 20%
}

@test "configs with no point in common are refused before anything runs" {
    printf '[target]\ncommand = touch ran-{n}\n[sweep s]\nn = 1, 2\n' >a.ini
    sed 's/1, 2/3, 4/' a.ini >b.ini
    sweeps old.csv s:{3,4}
    for other in b.ini old.csv; do
        run -2 simsweep compare a.ini "$other"
        said 'no point in common'
    done
    [ -z "$(find . -name 'ran-*' -o -name samples.csv)" ]
    run -0 simsweep compare b.ini old.csv -r 2
}
