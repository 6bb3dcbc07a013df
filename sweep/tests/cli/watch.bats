#!/usr/bin/env bats
# shellcheck disable=SC2016 # the scripts are for another shell to expand
# Jobs that the tracer must leave as they are, and those that it cannot watch.
load common

# Runs the command at n = 7, and expects that exit status. Further keys of [target] come from $KEYS.
twice() {
    printf '[target]\n%s\ncommand = %s\n[sweep a]\nn = 7\n' "${KEYS:-}" "$2" >job.ini
    run "-$1" simsweep run job.ini -r 2 -w 0 --no-plots
}

compile() {
    cc -x c - "$@"
}

unwatched() {
    [[ $(xargs <<<"${output//\'/}") == *"Not all of the job was watched, since"*"$1"* ]]
}

@test "a job with a tracer of its own still runs, and the report says what was not seen" {
    compile -o debugger <<<$'#include <sys/ptrace.h>\nint main(void) { return ptrace(PTRACE_TRACEME, 0, 0, 0) != 0; }'
    twice 0 './debugger {n}'
    unwatched "debugger has a debugger"
    KEYS='build = ./debugger' twice 0 'true {n}'
    run ! unwatched ""
    KEYS='setup = {here}/debugger' twice 0 'true {n}'
    twice 3 './debugger {n}; false'
}

@test "so does one with a sanitizer" {
    compile -fsanitize=address -o checked <<<'int main(void) { return 0; }' || skip "the compiler has no sanitizer"
    twice 0 './checked {n}'
    unwatched "sanitizer"
}

@test "so does one under a simsweep that is itself traced" {
    needs strace
    ASAN_OPTIONS=detect_leaks=0 run -0 strace -f -o /dev/null simsweep run -n 7 -r 2 --no-plots -- true '{n}'
    unwatched "tracing is not allowed here"
}

@test "a set-uid program keeps its privilege" {
    [ "$(id -u)" = 0 ] || skip "only root can make one"
    local place
    place=$(mktemp -d)
    cp -rL "$BUILD/simsweep" "$BUILD/lib" "$place"
    compile -o "$place/raised" <<<$'#include <unistd.h>\nint main(void) { return geteuid() != 0; }'
    chown nobody "$place"
    chmod -R a+rX "$place" && chmod u+s "$place/raised"
    run env -C "$place" setpriv --reuid=nobody --regid=nogroup --clear-groups ./simsweep run -n 7 -r 2 --no-plots -- ./raised '{n}'
    rm -r "$place"
    [ "$status" = 0 ]
    unwatched "raised is set-uid"
}

@test "watch = no traces nothing, sees only the last status, and says so" {
    KEYS='watch = no' twice 0 'grep -q "TracerPid:.0$" /proc/self/status; sh -c "sh -c \"exit {n}\"; true"'
    unwatched "watch = no"
    twice 3 'grep -q "TracerPid:.0$" /proc/self/status; : {n}'
    KEYS='watch = no' twice 3 'yes {n} | head -1'
}

@test "a job can stop and continue its own processes, and handle its signals" {
    cat >job.sh <<'END'
sleep 60 &
kill -STOP $!
until grep -q '^State:.[tT]' /proc/$!/status; do sleep 0.01; done
sleep 0.05
grep -q '^State:.[tT]' /proc/$!/status || exit 1
kill -CONT $!
until grep -q '^State:.S' /proc/$!/status; do sleep 0.01; done
kill $!
wait
trap 'echo handled' USR1
kill -USR1 $$
END
    KEYS='expect = handled' twice 0 'sh job.sh {n}'
}

@test "threads, a thread that calls exec and a pool that is closed are no failure" {
    compile -pthread -o threads <<'END'
#include <pthread.h>
#include <unistd.h>
static void *leave(void *words) { execvp(*(char **)words, words); return 0; }
static void *rest(void *unused) { return unused; }
int main(int count, char **words) {
    pthread_t thread;
    for (int i = 0; i < 200; i++) pthread_create(&thread, 0, rest, 0);
    pthread_create(&thread, 0, leave, words + 1);
    return pause();
}
END
    twice 0 './threads true {n}'
    twice 3 'sh -c "./threads false {n}; true"'
    needs python3
    printf 'import multiprocessing as m\nwith m.Pool(2) as p: p.map(sum, [range(9000000)])\n' >pool.py
    twice 0 'python3 pool.py {n}'
}

@test "a file that is opened again only to be overwritten is no cache" {
    twice 0 'echo {n} 1<>out.{n}'
    run -0 simsweep run -n 1k..8k -r 3 --no-plots -- 'echo {n} 1<>out'
}

@test "a table that is kept in a file cannot hide from a count" {
    needs valgrind
    compile -O1 -g -o tabled <<'END'
#include <stdio.h>
#include <stdlib.h>
int main(int count, char **words) {
    volatile long sum = 0;
    long n = atol(words[1]);
    if (fopen(words[1], "r")) return 0;
    for (long i = 0; i < n * n; i++) sum += i;
    return !fopen(words[1], "w");
}
END
    run -3 simsweep why -n 200..800 --points 3 --no-plots -- ./tabled '{n}'
    said "cache"
    run -0 simsweep why -n 200..800 --points 3 --no-plots --setup 'touch deck' -- '{here}/tabled' '{n}'
    said "grows as n^2"
}

@test "a script whose simulator is missing is no sample, though it goes on" {
    compile -o sim <<<'int main(void) { return 0; }'
    printf '#!/bin/bash\n"$@"\necho done\n' >wrapper
    chmod +x wrapper
    twice 0 './wrapper ./sim {n}'
    twice 3 './wrapper ./absent {n}'
    [[ $output == *"status 127"* ]]
    twice 3 './sim {n} >deck; absent deck || true'
    twice 0 'absent deck || true; ./sim {n}'
    # The shell itself uses the most CPU here.
    local busy='for i in $(seq 30000); do :; done'
    twice 3 "$busy; ./sim {n} >deck; absent deck || true"
    twice 0 "$busy; absent deck || true; ./sim {n}; echo done"
    # bash becomes the last command of a list.
    twice 0 'absent deck || true; ./wrapper true {n}'
    twice 0 'absent deck || true; bash -c ": {n}"'
    chmod -x sim
    twice 3 './wrapper ./sim {n}'
}

@test "a tool that is asked about a file named after the size is not the simulator" {
    compile -o sim <<<'int main(int count, char **words) { return count > 2; }'
    twice 0 'rm out-{n}.log || true; ./sim {n} >out-{n}.log; if grep -q ERROR out-{n}.log; then exit 1; fi'
    twice 3 'rm out-{n}.log || true; ./sim {n} wrong >out-{n}.log || true'
    twice 3 './sim {n} >out-{n}.log; grep -q DONE out-{n}.log'
}

@test "a job that skips its work when its output is there cannot hide from a count" {
    needs valgrind
    compile -O1 -g -o skipper <<'END'
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int main(int count, char **words) {
    volatile long sum = 0;
    long n = atol(words[1]);
    if (count == 2 && access(words[1], F_OK) == 0) return 0;
    for (long i = 0; i < n * n; i++) sum += i;
    return !fopen(words[1], "w");
}
END
    run -3 simsweep why -n 200..800 --points 3 --no-plots -- ./skipper '{n}'
    said "cache"
    run -0 simsweep why -n 200..800 --points 3 --no-plots -- ./skipper '{n}' always
    said "grows as n^2"
    twice 3 'if mkdir run-{n}; then ./skipper {n}; fi'
}
