#!/usr/bin/env bats
# --extrap. Extra-P refuses a file in which some call path lacks one of the sizes.
load common

# samples_in FILE: each sample as CALLPATH:N=VALUE.
samples_in() {
    jq -r '"\(.callpath):\(.params.n)=\(.value)"' "$1" | paste -sd ' '
}

@test "sweeps of the same sizes share a file, which has every successful sample" {
    printf '%s\n' sweep,n,system,seconds,status a,1,total,2, a,1,total,3, a,1,move,1, a,2,total,4,crashed b,1,total,5, >t.csv
    run -0 simsweep report t.csv --extrap out.jsonl
    [[ $(samples_in out.jsonl) == "a->total:1=2 a->total:1=3 a->move:1=1 b->total:1=5" && ! -e out.2.jsonl ]]
}

@test "a system that lacks a size is left out" {
    printf '%s\n' n,system,seconds 1,total,2 1,move,1 1,spawn,1 2,total,4 2,move,3 >t.csv
    run -0 simsweep report t.csv --extrap out.jsonl
    [[ $(samples_in out.jsonl) == "total:1=2 total:2=4 move:1=1 move:2=3" ]]
    [[ $(head -1 out.jsonl) == '{"params": {"n": 1}, "value": 2, "callpath": "total", "metric": "time"}' ]]
}

@test "sweeps of different sizes get a file each, but never one of the user's" {
    printf '%s\n' sweep,n,seconds a,1,1 a,2,2 b,1,3 b,4,4 >t.csv
    for _ in first again; do
        run -0 simsweep report t.csv --extrap out.jsonl
        said "out.jsonl, out.2.jsonl"
        [[ $(samples_in out.jsonl) == "a->total:1=1 a->total:2=2" && $(samples_in out.2.jsonl) == "b->total:1=3 b->total:4=4" ]]
    done
    echo mine >out.2.jsonl
    run -2 simsweep report t.csv --extrap out.jsonl
    [[ $(<out.2.jsonl) == mine ]]
    run -2 simsweep report t.csv --extrap /dev/stdout
    said "each needs a file"
}

@test "a study's workers keep their name, and never share a file with sizes" {
    printf '[target]\ncommand = true {n} {threads}\n[sweep sizes]\nn = 1, 2\nthreads = 1\n' | config
    printf '[scaling study]\nn = 100\nthreads = 1, 2\n' >>job.ini
    run -0 simsweep run job.ini -r 1 --no-plots --out out
    for _ in first again; do
        run -0 simsweep report out --extrap out.jsonl
        [[ $(jq -c .params out.jsonl | paste -sd ' ') == '{"n":1} {"n":2}' ]]
        [[ $(jq -c .params out.2.jsonl | paste -sd ' ') == '{"threads":1} {"threads":2}' ]]
    done
}
