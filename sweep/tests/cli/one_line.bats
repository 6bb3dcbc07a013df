#!/usr/bin/env bats
# The form with no config.
load common

@test "its config.ini is the same job, and its run resumes" {
    local flags=(-n '1,2' -r 1 -w 0 --name ' a] b ' --set 'half = n / 2' --expect "'x'  # \d" --timeout 1min --budget 1min)
    run -0 simsweep run "${flags[@]}" --no-plots --out out -- printf "'x'  # %s\n\n%s" '{n}' $'{half}\n[env]'
    run -0 --separate-stderr simsweep run out/config.ini --json --no-plots
    json '.sweeps[0].name == "a] b"'
    cmp out/config.ini results/*/config.ini
    grep -q ',0.5,' results/*/samples.csv
    sed -i '3,$d' out/samples.csv
    run -0 simsweep run --resume out --no-plots
    [ "$(count_samples out)" = 2 ]
}

@test "what a config cannot hold is refused before anything runs" {
    run -2 simsweep check -n 1 --setup $'true\n[env]' -- 'true {n}'
    said 'setup: found a line break'
    run -2 simsweep check -n 1 -- "echo '{n}"
    said 'unclosed quote'
    run -2 simsweep check -n 1 --set $'a=1\nb=2' -- 'true {n}'
    said 'a: found a line break'
    run -2 simsweep check -n 1 --set a=1 --set a=2 -- 'true {n} {a}'
    said 'set twice'
    for name in 'a] # b' $'a\nb' $'a]\nb=1\n[c'; do
        run -2 simsweep check -n 1 --name "$name" -- 'true {n}'
        said 'which a config cannot hold'
    done
    run -2 simsweep check -n 1 -- $'true {n} \xff'
    said 'byte 0xFF'
}

@test "the sweep is named after the program, and not after a variable before it" {
    run -0 --separate-stderr simsweep check -n 1 --json -- 'API_KEY=abc/defghi /bin/true {n}'
    json '.sweeps[0].name == "true"'
}
