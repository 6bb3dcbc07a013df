#!/usr/bin/env bats
load common

small_foraging() {
    sed 's/^n = 10k..1M/n = 2k..20k/; s/^points = 7/points = 4/' "$ROOT/configs/foraging.ini" >job.ini
    printf '[measure]\nrepetitions = 2\n' >>job.ini
}

@test "a run stores, reports and plots, and report gives the same again" {
    small_foraging
    simsweep run job.ini >first.txt 2>warnings.txt
    grep -q "wrong axis: foragers is held at 4,000" warnings.txt
    run ! grep -q $'\033' first.txt warnings.txt
    simsweep report results/* >second.txt
    cmp first.txt second.txt
    cmp job.ini results/*/config.ini
    grep -q foragers results/*/report.html
    grep -q foragers plots/*/overview.svg
    [ "$(head -c 4 plots/*/overview.png | tail -c 3)" = PNG ]
    jq -e '.format == 1 and .machine.cpu_model != null and .machine.pinned_cpus != null' results/*/run.json
    [ "$(count_samples results/*)" = 16 ]
}

@test "--json is alone on stdout, and --out holds everything and is never overwritten" {
    small_foraging
    run -0 --separate-stderr simsweep run job.ini --json --out here
    json '.sweeps[1].axis | .status == "differs" and .parameters == ["foragers"] and any(.probes[]; . == "density")'
    json '.sweeps[1].axis.understates_by > 0 and (.sweeps[0].systems | length) >= 7'
    json 'all(.sweeps[].points[]; .min_s <= .mean_s and .max_rss_bytes > 0 and .samples == 2)'
    [ -s here/overview.svg ]
    [ ! -e results ]
    [ ! -e plots ]
    cp here/samples.csv before.csv
    run -2 simsweep run job.ini --out here
    cmp before.csv here/samples.csv
}

@test "the crossing, exponent and verdicts follow the samples, and run does not fail on them" {
    pretend_config 2 <<<$'[budget]\ntime = 64ms\nat = 100\n[sweep a]\nn = 1..32\npoints = 6'
    run -0 --separate-stderr simsweep run job.ini --json -r 2 --no-plots
    json '.sweeps[0] | [.points[].verdict][:4] == ["under", "under", "under", "under"] and .points[5].verdict != "under"'
    json '.sweeps[0] | (.exponent.value - 2 | fabs) < 0.02 and (.at.seconds - 10 | fabs) < 0.5 and .binding_system == null'
    run -0 simsweep report results/* --at 3200
    said "n = 3,200 is 100 times the largest size fitted"
}

@test "the one-line form keeps each word as it was typed" {
    # shellcheck disable=SC2016
    run -0 simsweep run -n 3 -r 1 -w 0 --set 'half = n / 2' --out out -- sh -c 'printf "%s|" "$@" >words' sh \
        '{n}' 'a b' '' '${n}' '{half}' "it's" $'two\nlines' '#' '*'
    # shellcheck disable=SC2016
    [ "$(cat words)" = '3|a b||${n}|1.5|'"it's|two"$'\nlines|#|*|' ]
    run -0 simsweep run -n 4 -r 1 --expect 'got # 4 $' -- 'echo "got # {n} " | tee piped'
    [ "$(cat piped)" = "got # 4 " ]
}

@test "--production adds the axis check to the one-line form and to a report" {
    printf '[production]\nforagers = 0.4 * n\ntargets = 0.6 * n\n' >production.ini
    local flags=(-n 10..1k --points 3 -r 1 --json --no-plots --production production.ini)
    run -0 --separate-stderr simsweep run "${flags[@]}" -- true '{foragers}' '{targets}'
    json '.sweeps[0].axis.status == "matches"'
    run -0 --separate-stderr simsweep run "${flags[@]}" --set foragers=4 -- true '{foragers}' '{targets}'
    json '.sweeps[0].axis | .status == "differs" and .parameters == ["foragers"] and .understates_by != null'
    run -0 --separate-stderr simsweep run "${flags[@]}" -- true 4 '{targets}'
    json '.sweeps[0].axis | .status == "differs" and .parameters == ["foragers"] and .understates_by == null'

    printf 'n,seconds,foragers,targets\n10,1,4,6\n100,2,4,60\n1000,3,4,600\n' >times.csv
    run -0 --separate-stderr simsweep report times.csv --json --production production.ini
    json '.sweeps[0].axis | .status == "differs" and .parameters == ["foragers"]'
}

@test "a file that swept one of production's parameters is lined up by that" {
    printf '[production]\nforagers = 0.4 * n\ntargets = 0.6 * n\n' >production.ini
    printf 'Targets,foragers,seconds\n60,40,1\n600,400,2\n6000,4000,3\n' >times.csv
    run -0 --separate-stderr simsweep report times.csv --scale targets --json --production production.ini
    json '.sweeps[0].axis.status == "matches"'
}

@test "production can be learnt from a noisy log" {
    run -0 --separate-stderr simsweep check --json "$ROOT/configs/observed/observed.ini"
    json '[.sweeps[].axis.status] == ["matches", "matches", "differs"] and .sweeps[2].axis.parameters == ["foragers"]'
}

@test "a probe catches a change that was passed off as a setting" {
    config <<'END'
[target]
command = awk 'BEGIN { print "fill", {n} ^ {shape} }'
settings = shape
[probes]
fill = fill (\S+)
[production]
shape = 2
[sweep ladder]
n = 10..1k
points = 4
shape = 1
END
    run -0 --separate-stderr simsweep check job.ini --json
    json '.sweeps[0].axis.status == "variant"'
    run -0 --separate-stderr simsweep run job.ini --json -r 1 --no-plots
    json '.sweeps[0].axis | .status == "differs" and .probes == ["fill"] and .parameters == []'
    run -0 --separate-stderr simsweep ceiling job.ini --json --budget 1h --out out
    json '.sweeps[0].axis.probes == ["fill"]'
    head -1 out/samples.csv | grep -q ,shape,
}

@test "a grid gives a model and a heat map" {
    config <<'END'
[target]
command = awk 'BEGIN { print "took", {a} * {b} ^ 2 / 1e6 }'
clock = solve
[timers]
solve = took (\S+)
[budget]
time = 10ms
[production]
a = n
b = n
[grid both]
a = 1..100
b = 1..100
points = 4
END
    run -0 simsweep run job.ini -r 1 -w 0 --out out
    [[ $output == *" × a × b^2"* ]]
    grep -q production out/grid-both.svg
}

@test "an awkward name is the same text everywhere, and nothing runs" {
    # shellcheck disable=SC2016
    local name='a,"b" `touch ran` <b>'
    pretend_config 1 <<<$'[budget]\ntime = 3ms\n'"[sweep $name]"$'\nn = 1..8'
    run -0 --separate-stderr simsweep run job.ini --json -r 1 --out out --markdown out.md
    [ "$(jq -r '.sweeps[0].name' <<<"$output")" = "$name" ]
    # shellcheck disable=SC2016
    grep -qF '"a,""b"" `touch ran` <b>"' out/samples.csv
    [[ $(xmllint --xpath 'string(/)' out/overview.svg) == *"$name"* ]]
    run ! grep -q '<b>"\|` <b>' out/report.html out.md
    [ -z "$(find . -name ran)" ]
}

@test "without gnuplot a run still measures, and says how to get plots" {
    mkdir tools
    run -0 --separate-stderr env PATH="$PWD/tools" "$BUILD/simsweep" run -n 1,2 -r 1 --out out -- /bin/true '{n}'
    said gnuplot
    [ "$(count_samples out)" = 2 ]
}

@test "two runs at once never share a folder" {
    for _ in 1 2 3 4; do
        simsweep run -n 1 -r 3 --no-plots -- true '{n}' >/dev/null 2>&1 &
    done
    wait
    local folders=(results/*)
    [ "${#folders[@]}" = 4 ]
    for folder in "${folders[@]}"; do
        [ "$(count_samples "$folder")" = 3 ]
    done
}

@test "a terminal gets colour and a progress line, unless NO_COLOR is set" {
    needs script
    local command='simsweep run -n 1,2 -r 3 --budget 1s --no-plots -- sleep 0.1{n}'
    run -0 env -u NO_COLOR TERM=xterm script -qec "$command" /dev/null
    [[ $output == *"s left: round"* && $output =~ $'\033'\[[0-9\;]+m ]]
    run -0 env NO_COLOR=1 TERM=xterm script -qec "$command" /dev/null
    [[ ! $output =~ $'\033'\[[0-9\;]+m ]]
}
