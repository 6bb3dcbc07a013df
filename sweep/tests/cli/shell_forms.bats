#!/usr/bin/env bats
# shellcheck disable=SC2016 # the forms are for another shell to expand
load common

# ./sim prints a little and then ends as $FATE says. ./talker goes on until its reader stops.
setup() {
    cd "$BATS_TEST_TMPDIR" || return
    printf '#!/bin/sh\nulimit -c 0; echo step; echo ran >>%q/ran; eval "$FATE"\n' "$PWD" >sim
    printf '#!/bin/sh\nexec yes step\n' >talker
    chmod +x sim talker
}

# Runs the command once, and expects that exit status.
once() {
    rm -f ran
    echo "with FATE=${FATE:-}: $2"
    printf '[target]\ncommand = %s\n[env]\nSIZE = {n}\n[sweep a]\nn = 7\n' "$2" >job.ini
    [ -z "${OK:-}" ] || sed -i "1a ok_status = $OK" job.ini
    run "-$1" simsweep run job.ini -r 1 -w 0 --no-plots
}

# For $FATE. It makes ./sim the busiest process by far, also where a slow host delays the tools beside it.
WORK='i=0; while [ $i -lt 100000 ]; do i=$((i + 1)); done'

# Each form on stdin passes while ./sim does, and fails when ./sim crashes or gives up.
sees_crashes() {
    while IFS= read -r form; do
        FATE=: once 0 "$form"
        [ -s ran ]
        FATE='kill -SEGV $$' once 3 "$form"
        said "signal 11"
        FATE='exit 1' once 3 "$form"
    done
}

@test "a crash is seen in lists, pipelines and jobs" {
    sees_crashes <<'END'
./sim {n}; echo done
./sim {n} | tee log && echo done
./sim {n} 2>&1 | tee log; echo done # a comment
./sim {n} |& cat
./sim {n} || true
./sim {n} && echo good || echo bad
./sim {n}; echo "status $?"
./sim {n}; [ $? != 0 ] && echo bad; true
./sim {n} &> /dev/null
if [[ {n} -gt 0 ]]; then ./sim {n}; fi
i=0; while (( i < 3 )); do ./sim {n}; i=$((i + 1)); done
! ./sim {n} || true
./sim {n} & ./sim {n} & wait
./sim {n} & job=$!; wait $job; true
(./sim {n} &) | cat
set -eu; ./sim {n} | cat
set -o pipefail; ./sim {n} | cat || true
trap 'exit 0' EXIT; ./sim {n}
exec >log 2>&1; ./sim {n}; true
END
}

@test "a crash is seen in compound commands and substitutions" {
    sees_crashes <<'END'
(cd . && ./sim {n} | tee log)
{ ./sim {n}; echo done; } >log 2>/dev/null
(cd . && exec ./sim {n}); echo done
(./sim {n}; true) 9>lock
if (./sim {n}); then echo good; fi
if [ -f absent ]; then :; elif ! ./sim {n}; then echo bad; else echo good; fi
for seed in 1 2; do ./sim {n} $seed; echo next; done
while ./sim {n}; do break; done
until [ -s ran ]; do ./sim {n}; true; done
echo 1 | while read -r seed; do ./sim {n} "$seed"; done | cat
case {n} in 1 | 2) ;; *) ./sim {n} ;; esac; true
go() { ./sim "$1"; echo done; }; go {n} | cat
echo "got $(./sim {n})"
echo `./sim {n}`
echo "${UNSET:-$(./sim {n})}" $((1 + $(./sim {n} | wc -l)))
cat <(./sim {n}) | cat
END
}

@test "a crash is seen in nested shells and behind wrappers" {
    sees_crashes <<'END'
sh -c './sim {n} | tee log'
sh -c './sim {n}; true' 2>/dev/null
bash -e -o nounset -c "./sim {n} \"$HOME\" | cat"
bash -c 'for ((i = 0; i < 2; i++)); do [[ $i == 1 || -f x ]] && ./sim {n}; done; a=(1 2)'
bash -c 'time { ./sim {n}; true; }'
sh -c "sh -c './sim {n}; true'; true" | cat
sh -c 'echo "`./sim {n}`"'
sh -c ./sim\ {n}\;true
env -i PATH=/usr/bin:/bin FATE="$FATE" sh -c './sim {n}; true'
timeout 60 nice sh -c './sim "$1"; true' sh {n}
echo {n} | xargs sh -c './sim $0; true'
sh -c './sim {n}; true' 9>&- 8>&-; true
A=1 env B=2 timeout 60 ./sim {n}; echo done
time ./sim {n} | cat
eval "./sim {n}; true"
echo "./sim {n}; true" | sh
setsid -w ./sim {n}
END
}

@test "a crash is seen inside scripts and other programs, and its process is named" {
    printf '#!/bin/sh\n./sim "$1"; echo done\n' >listed.sh
    printf '#!/bin/sh\n./sim "$1" | tee log\n' >piped.sh
    chmod +x ./*.sh
    sees_crashes <<'END'
./listed.sh {n}
./piped.sh {n}
find . -name sim -exec {} {n} \;
awk 'BEGIN { system("./sim {n}") }'
END
    said "./sim 7' in the command exited with status 1"
    needs python3
    sees_crashes <<<'python3 -c "import os; os.system(\"./sim {n}\")"'
}

@test "a simulator that gets its size from a file is known by its work" {
    printf '#include <stdio.h>\nint main(void) { return getchar() != 55; }\n' | cc -x c - -o solver
    printf '#!/bin/sh\necho "$1" >deck; diff deck sim; ./solver <deck; echo done\n' >run.sh
    chmod +x run.sh
    once 0 './run.sh {n}'
    once 3 './run.sh 1{n}'
    said "'./solver' in the command exited with status 1"
    # The shell, or the tool that writes the deck, uses the most CPU here.
    for work in 'for i in $(seq 30000); do :; done' "awk 'BEGIN { while (i++ < 1e6); }' {n}"; do
        once 0 "$work; echo {n} >deck; ./solver <deck || true"
        once 3 "$work; echo 1{n} >deck; ./solver <deck || true"
        said "'./solver' in the command exited with status 1"
    done
    # A build's probes fail by design, as configure's do.
    printf '[target]\nbuild = %s; ./solver <sim || true\ncommand = true {n}\n[sweep a]\nn = 7\n' "$WORK" | config
    run -0 simsweep run job.ini -r 1 --no-plots
}

@test "a search of a long log is not the simulator, though it works harder" {
    seq 3000000 >log
    once 0 './sim {n}; grep -E "[0-9]+x[0-9]|[a-z]$" log || true'
}

@test "a simulator that its reader cuts off is no sample, and a feeder may be" {
    for form in './talker {n} | head -3' './talker {n} | grep -q step' 'od -v /dev/zero -j {n} | head -1' './talker {n} | tee log | head -1' \
        "sh -c './talker {n} | head -3'" 'while :; do ./sim {n} >log; echo step; done | head -1'; do
        once 3 "$form"
        said "stopped early"
    done
    for form in 'yes | ./sim {n}' '/usr/bin/yes | nl | ./sim {n}' 'cat /dev/zero | tr "\0" a | head -c 9 | ./sim {n}' \
        'while :; do echo y; done | ./sim {n}' './talker | ./sim {n}' 'yes | head -1; ./sim {n}'; do
        # It closes its input first, or a feeder would work for as long as it does.
        FATE="exec <&-; $WORK" once 0 "$form"
        [ -s ran ]
    done
    once 3 'yes | head -1 && ./sim {n}'
    said "stopped early"
}

@test "a question is no failure, but a step that fails unasked is" {
    for form in '[ -f cache.{n} ] || { ./sim {n}; touch cache.{n}; }' 'set +e; mkdir .; rm absent; ./sim {n}' \
        'module load gcc 2>/dev/null || true; ./sim {n}' 'diff sim talker || true; ./sim {n}' \
        'if git -C / rev-parse HEAD; then echo known; fi; ./sim {n}' \
        './sim {n} >log; grep WARNING log || true; echo "$(grep WARNING log | wc -l)"' \
        'command -v absent || ./sim {n}' 'cat absent || cmp sim talker || ./sim {n}' \
        'is_large() { [ "$1" -gt 100 ]; }; is_large {n} || ./sim' \
        'for i in 1 2; do [ $i = 1 ] && ./sim {n}; done >log; true' 'eval "$(echo A=1)"; ./sim {n}' \
        'sleep 60 & ./sim {n}; kill $!; wait' $'sh -c \'cat <<EOF | ./sim\nif ) {n}\nEOF\necho done\''; do
        FATE=$WORK once 0 "$form"
    done
    for form in 'cd absent; ./sim {n}' '{ ./sim {n}; } <absent; true' '([ -f absent ] || exit 4) | ./sim {n}' \
        './absent {n}; true' './sim {n} & sleep 0.1; ./talker {n} >/dev/null & sleep 0.1; kill $!; wait' './sim {n} | grep converged | cat'; do
        once 3 "$form"
    done
}

@test "a status that is meant can be declared, as the message says" {
    FATE='exit 10' once 3 './sim {n} || true'
    said 'ok_status = 10'
    for form in './sim {n}' './sim {n} | cat' './sim {n} || [ $? = 10 ]' 'sh -c "./sim {n}; true"'; do
        OK='10, 20' FATE='exit 10' once 0 "$form"
        OK='10, 20' FATE='exit 11' once 3 "$form"
    done
    OK=10 FATE='exit 10' once 0 'for seed in 1 2 3; do ./sim {n} $seed; done; (./sim {n}; ./sim {n})'
    [ "$(wc -l <ran)" = 5 ]
    OK=10 FATE='exit 10' once 3 './sim {n}; false; true'
    OK=139 FATE='kill -SEGV $$' once 3 './sim {n}; true'
    OK=300 once 2 './sim {n}'
    said "job.ini:2"
    FATE='exit 20' run -0 simsweep run -n 1 -r 1 --no-plots --ok-status 10,20 -- ./sim '{n}'
}

@test "a here-document may follow --, and a build is waited for" {
    run -0 simsweep run -n 7 -r 1 --no-plots --expect "it's 7" -- $'cat <<END\nit\'s {n}\nEND'
    printf '[target]\nbuild = sh -c "sleep 0.2; touch built" &> /dev/null\ncommand = ls built -w {n}\n[sweep a]\nn = 7\n' | config
    run -0 simsweep run job.ini -r 1 --no-plots
}

@test "a crash within setup or build is seen too" {
    printf '[target]\nsetup = {here}/sim {n} | cat >deck\ncommand = cat deck\n[sweep a]\nn = 7\n' | config
    FATE='exit 5' run -3 simsweep run job.ini -r 1 --no-plots
    said "in setup exited with status 5"
    run -0 simsweep run job.ini -r 1 --no-plots
    printf '[target]\nbuild = ./sim | tail\ncommand = true {n}\n[sweep a]\nn = 7\n' | config
    FATE='exit 5' run -3 simsweep run job.ini -r 1 --no-plots
    said "in the build exited with status 5"
    run -0 simsweep run job.ini -r 1 --no-plots
}

@test "each point runs on its own setup, wherever that writes" {
    mkdir job far
    printf '#!/bin/sh\ngrep -qx "$1" "$2/input.dat"\n' >job/reader
    printf '#!/bin/sh\necho "$1" >%q/far/input.dat\n' "$PWD" >job/writer
    chmod +x job/*
    while IFS='|' read -r setup folder; do
        printf '[target]\nsetup = %s\ncommand = {here}/reader {n} %s\n[sweep a]\nn = 1, 2, 3\n' "$setup" "$folder" >job/job.ini
        run -0 simsweep run job/job.ini -r 2 --no-plots
    done <<END
echo {n} > {here}/input.dat|{here}
touch own; cd {here} && echo {n} > input.dat|{here}
touch own; : > {here}/input.dat; echo {n} >> {here}/input.dat|{here}
touch own; echo {n} > $PWD/far/input.dat|{here}/../far
touch own; {here}/writer {n}|{here}/../far
{here}/writer {n}|{here}/../far
END
}
