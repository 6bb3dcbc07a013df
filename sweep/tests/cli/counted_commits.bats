load common
load repository

# From here on a commit's cost is what a function of its own adds to n steps.
count_instructions() {
    needs valgrind
    cat >sim.c <<'END'
#include <stdlib.h>
static volatile long sink;
static void steady(long steps) { while (steps-- > 0) sink++; }
static void added(long steps) { while (steps-- > 0) sink++; }
int main(int count, char **words) {
    const long n = atol(words[count - 1]);
    steady(n);
    added(
#include "cost"
    );
}
END
    printf '%s\n' '[target]' 'build = cc sim.c -o sim' 'command = ./sim {n}' '[measure]' 'metric = instructions' \
        '[budget]' 'range = 50k, 100k, 200k, 400k' "$@" >job.ini
    commit 0
}

@test "counts find a quadratic that is 1% of them, and pass a line that is 3%" {
    count_instructions 'max_slowdown = 5%'
    commits 'n * 3 / 100' 'n * n / 40000000'
    run -0 --separate-stderr simsweep bisect job.ini HEAD~2..HEAD --json
    hashes_are .first_bad HEAD
    json '.tried[1].verdict == "good" and (.headline | contains("changed most: added"))'
    json '[.tried[1].gate.claims[0].sizes[].samples] == [1, 1, 1, 1]'
}

@test "history and compare work on counts, which are never set against times" {
    count_instructions
    commit 'n / 5'
    run -0 --separate-stderr simsweep history job.ini HEAD~1..HEAD --json --out ../out
    json '.metric == "instructions" and [.commits[].change] == ["not_shown", "slower"]'
    pair=(../out/pairs/*)
    run -0 --separate-stderr simsweep compare "${pair[0]}/a" "${pair[0]}/b" --json
    json '.change == "slower" and (.sweeps[0] | .changed_most == "added" and (.points[0] | .a_s == null and .a_instructions > 50000))'
    run -0 --separate-stderr simsweep compare "${pair[0]}/a" "${pair[0]}/a" --json
    json '.change == "not_shown" and .can_tell'
    printf 'n,seconds\n50000,1\n' >../times.csv
    run -2 simsweep compare "${pair[0]}/a" ../times.csv
    said metric
}

# The job says how long it waited, which costs it no instructions.
count_and_wait() {
    count_instructions 'max_slowdown = 5%' 'at = 800k' 'time = 1000h' '[timers]' 'all = took (\S+)'
    sed -i 's|^command = .*|command = ./sim {n} \&\& cat waited\nclock = all|' job.ini
    echo took 1000 >waited
    commit 0
}

@test "a change that waits 70 times longer fails though its counts do not, and one that waits 20% longer passes" {
    count_and_wait
    echo took 70000 >waited
    run -1 --separate-stderr simsweep gate job.ini --against HEAD --json --out ../out
    json '.gate.claims[1] | ([.sizes[].verdict] | unique) == ["under"] and .clock_sizes[0].verdict == "over"'
    said "70 times"
    said "the clock's limit of 50%"
    run -1 simsweep compare ../out/a ../out/b
    said 'B is slower than A at n = 800,000 on the clock'
    echo took 1200 >waited
    run -0 --separate-stderr simsweep gate job.ini --against HEAD --strict --json --no-plots
    json '.gate.claims[1] | .metric == "instructions" and .measured.value < 0.01'
}

@test "two configs whose only sweeps have different names are compared on the clock too" {
    needs valgrind
    for side in 1000 70000; do
        printf '%s\n' '[target]' "command = /bin/echo {n} took $side" 'clock = all' '[timers]' 'all = took (\S+)' \
            '[measure]' 'metric = instructions' "[sweep s$side]" 'n = 1' >"$side.ini"
    done
    run -1 simsweep compare 1000.ini 70000.ini --max-slowdown 5% --no-plots
    said 'on the clock'
}

@test "bisect counts its first commit once, and times it beside every other" {
    count_and_wait
    sed -i 's/^range = .*/range = 50k/; /^at =/d; /^time =/d' job.ini
    commit 0
    echo took 70000 >waited
    commits 0 0
    run -0 --separate-stderr simsweep bisect job.ini HEAD~3..HEAD --json --out ../out
    hashes_are .first_bad HEAD~1
    run -0 --separate-stderr simsweep report ../out/2-* --json
    json '.gate.claims[0].sizes[0].verdict == "under"'
}
