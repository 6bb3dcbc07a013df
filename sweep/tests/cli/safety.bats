#!/usr/bin/env bats
# Nothing of the user's is lost or leaked.
load common

SECRET=s3cr3t-Zq81xW0pLm4v

# Succeeds if the text is in no file under out/, and the last run printed it on neither stream.
is_nowhere() {
    ! said "$1" && ! grep -rqF -- "$1" out
}

@test "--out . leaves the user's files alone, and replaces only its own" {
    needs gnuplot
    mkdir .work slurm
    echo mine | tee .work/keep slurm/job.sh report.html overview.png linked >/dev/null
    ln -s linked overview.svg
    run -0 simsweep run -n 1,2 -r 1 --setup 'touch deck' --out . -- 'test -e deck -a {n} -gt 0'
    said report-2.html
    run -0 simsweep report . --out .
    [ "$(cat .work/keep slurm/job.sh report.html overview.png linked | uniq -c | xargs)" = "5 mine" ]
    [ "$(echo report-* overview-*)" = "report-2.html overview-2.png overview-2.svg" ]
    [ ! -e .simsweep.work ]
}

@test "compare leaves what the user has in a/ and b/" {
    needs gnuplot
    pretend_config 1 <<<$'[sweep s]\nn = 1,2'
    mkdir -p a/.work b
    echo mine | tee a/.work/keep b/keep compare.svg >/dev/null
    run -0 simsweep compare job.ini job.ini -r 2 --out .
    [ "$(cat a/.work/keep b/keep compare.svg | uniq -c | xargs)" = "3 mine" ]
    [ -s compare-2.svg ]
}

@test "a folder is refused if it has a name that a run needs" {
    for name in shards/1.csv slurm/jobs samples.csv.part; do
        rm -rf out
        mkdir -p "$(dirname "out/$name")"
        echo mine >"out/$name"
        run -2 simsweep run -n 1 -r 1 --out out -- 'true {n}'
        said "a name that a run needs"
        [ "$(cat "out/$name")" = mine ]
    done
    mkdir -p linked cluster/slurm
    ln -s ../elsewhere linked/samples.csv
    run -2 simsweep run -n 1 -r 1 --out linked -- 'true {n}'
    [ ! -e elsewhere ]
    # With no PATH, no cluster of the user's can be reached.
    run -2 env PATH=/nowhere "$BUILD/simsweep" run --slurm -n 1 --out cluster -- 'true {n}'
    said "simsweep did not make"
}

@test "a gate that ends without a verdict leaves no earlier pass" {
    pretend_config 1 <<<$'[budget]\ntime = 1s\nat = 2'
    echo '[target' >bad.ini
    local reports=(--junit junit.xml --markdown gate.md)
    for mistake in 'job.ini --out first' 'bad.ini' '--nonsense job.ini' 'job.ini --at x' 'job.ini extra --extrap e'; do
        rm -rf first
        run -0 simsweep gate job.ini --out first "${reports[@]}"
        grep -q 'errors="0"' junit.xml
        grep -q under gate.md
        read -ra words <<<"$mistake"
        run -2 simsweep gate "${words[@]}" "${reports[@]}"
        grep -q 'errors="1"' junit.xml
        grep -q 'did not finish' gate.md
    done
}

@test "nor does a gate that is killed, or fails after its verdict" {
    run -0 simsweep gate --at 1 --budget 60s --junit junit.xml -- 'true {n}'
    simsweep gate --at 1 --budget 60s --junit junit.xml -- 'touch began{n}; sleep 60' 3>&- &
    eventually test -e began1
    kill -KILL $!
    grep -q 'errors="1"' junit.xml
    run -3 simsweep gate --at 1 --budget 60s --junit junit.xml --extrap /dev/full -- 'true {n}'
    grep -q 'errors="1"' junit.xml
}

@test "a mistaken --junit or --markdown costs no file" {
    echo mine | tee job.ini notes.md >/dev/null
    run -2 simsweep gate --markdown notes.md --junit job.ini
    [ "$(cat job.ini notes.md | xargs)" = "mine mine" ]
}

@test "a secret in [env] reaches the target, and nothing that is stored or printed" {
    config <<END
[target]
command = echo "\$LICENSE_KEY \$PLAIN" {n} {word} | tee seen; exit 1
[env]
LICENSE_KEY = $SECRET
PIN_KEY = 4711
PLAIN = ordinary-value
[budget]
time = 60s
at = 1
[production]
word = "$SECRET"
END
    run -3 simsweep gate job.ini --json --out out --junit out/j.xml --markdown out/m.md --extrap out/e.jsonl
    [ "$(cat seen)" = "$SECRET ordinary-value 1 $SECRET" ]
    is_nowhere "$SECRET"
    grep -q 'PIN_KEY = <secret:PIN_KEY>' out/config.ini
    grep -q '<secret:LICENSE_KEY> ordinary-value' out/samples.csv
}

@test "an inherited secret is masked in the command, however it is quoted or cut" {
    export API_TOKEN="Zq81'xW0p<Lm4v>&h7Tk" ORDINARY=$SECRET
    run -3 simsweep run -n 1,2 --out out --markdown out/m.md -- sh -c 'echo "$@"; exit 1' sh '{n}' "$API_TOKEN" "$ORDINARY"
    is_nowhere Zq81\'
    is_nowhere h7Tk
    said "$ORDINARY"
    rm -r out
    # shellcheck disable=SC2016
    run -3 simsweep run -n 1 --out out -- 'printf "%s%0996d" "$API_TOKEN" {n}; exit 1'
    is_nowhere h7Tk
    run -2 simsweep run -n 1 --set "$(printf %072d 0)$API_TOKEN" -- true
    is_nowhere Zq81
}

@test "each line of a secret is masked, and so is one that the command sets" {
    export DEPLOY_KEY=$'first-line-Aa1\nsecond-line-Bb2'
    run -3 simsweep run -n 1 --out out -- "DB_PASSWORD=$SECRET printenv DB_PASSWORD DEPLOY_KEY | grep -v first; exit {n}"
    said '<secret:DEPLOY_KEY>'
    is_nowhere second-line
    is_nowhere "$SECRET"
}

@test "a secret's value is left alone in names and numbers, and masked in the output" {
    export SORT_KEY=particles PIN_KEY=100000
    config <<'END'
[target]
command = echo "$SORT_KEY took 0.{particles}"; test ! -e broken
[timers]
particles = took (\S+)
[sweep particles]
n = 100000, 200000
particles = n
END
    run -0 simsweep run job.ini -r 1 --out out --markdown out/m.md
    said 'particles'
    is_nowhere '<secret'
    cmp job.ini out/config.ini
    run -0 --separate-stderr simsweep report out --json
    json '.sweeps[0] | .name == "particles" and .points[0].params.particles == 100000'
    touch broken
    run -3 simsweep run job.ini -r 1 --no-plots
    said '<secret:SORT_KEY> took'
}

@test "the password in an address is masked, and the rest of it is not" {
    # shellcheck disable=SC2016
    local job='echo "cannot reach $DATABASE_URL"; exit {n}'
    DATABASE_URL=postgres://sim:$SECRET@db/runs run -3 simsweep run -n 1 --out out -- "$job"
    is_nowhere "$SECRET"
    grep -q 'postgres://sim:<secret:DATABASE_URL_PASSWORD>@db/runs' out/samples.csv
    rm -r out
    printf '%s\n' '[target]' "command = $job" '[env]' "DATABASE_URL = postgres://sim:$SECRET@db/runs" '[sweep s]' 'n = 1' | config
    run -3 simsweep run job.ini --out out
    is_nowhere "$SECRET"
    DATABASE_URL=postgres://db:5432/runs run -3 simsweep run -n 1 -- "$job"
    said 'postgres://db:5432/runs'
}

@test "--resume finds secrets in the config or the environment, and otherwise names them" {
    config <<END
[target]
command = echo \$LICENSE_KEY {word} {n} >>seen
[env]
LICENSE_KEY = $SECRET
[sweep s]
n = 1
word = "x$SECRET"
END
    run -0 simsweep run job.ini -r 1 -w 0 --no-plots --out out
    for source in file variable; do
        rm seen
        sed -i '2,$d' out/samples.csv
        if [ $source = variable ]; then
            rm job.ini
            run -2 simsweep run --resume out
            said "set LICENSE_KEY in the environment"
            export LICENSE_KEY=$SECRET
        fi
        run -0 simsweep run --resume out
        [ "$(uniq seen)" = "$SECRET x$SECRET 1" ]
        is_nowhere "$SECRET"
    done
    run -0 simsweep check out/config.ini
}

@test "under GitHub Actions, names and output stay text, and annotations stay commands" {
    local command='printf "%s\n" "::error::a{n}" "b ##[error]c"; exit 1'
    printf '[report]\ntitle = ::error::x\n[target]\ncommand = %s\n[sweep ::error::x]\nn = 1\n' "$command" >job.ini
    run -3 simsweep run job.ini
    grep -qE '^\s*::error::x' <<<"$output"
    export GITHUB_ACTIONS=true
    run -3 simsweep run job.ini
    said ':error::x'
    run -1 grep -E '^\s*::|##\[' <<<"$output"
    run -3 --separate-stderr simsweep run -n 1 --json -- "$command"
    json 'tostring | contains("b ##[error]c")'
    run -1 grep -E '^\s*::|##\[' <<<"$output${stderr:?}"
    run -3 simsweep gate --at 1 --budget 60s -- "$command"
    [ "$(grep -E '^\s*::|##\[' <<<"$output" | cut -c1-22)" = "::error title=simsweep" ]
}
