#!/usr/bin/env bats
# Studies of scaling. The simulator takes no time, but says that it took so long that lost time cannot matter.
load common

# study_config COST: the cost is in n and p, in thousands of seconds. Further sections come from stdin.
study_config() {
    {
        printf '%s\n' '[target]' "command = awk -v n={n} -v p={ranks} 'BEGIN { print \"took\", 1000 * ($1) }'" \
            'clock = solve' '[timers]' 'solve = took (\S+)' '[measure]' 'patience = 10ms' 'repetitions = 2'
        cat
    } >job.ini
}

strong() {
    printf '%s\n' '[production]' '[budget]' 'at = 100' "${@:2}" '[scaling s]' 'ranks = 1..8' | study_config "$1"
}

turning_file() {
    printf '%s\n' "$1,seconds" 1,100.1 2,50.2 4,25.4 8,13.3 16,7.85 32,6.3 64,8 128,13.6 256,26 >times.csv
}

@test "a strong study is measured, stored and reported in every form" {
    strong 'n * (0.1 + 0.9 / p)' 'time = 40000s'
    run -0 --separate-stderr simsweep run job.ini --json --out out
    json '.sweeps == [] and (.scalings[0] | .kind == "strong" and .parameter == "ranks" and .best_workers == 8
        and .fewest_within_budget == 4 and .law.fewest_within_budget <= 4 and .axis.status == "matches"
        and (.serial_fraction.value - 0.1 | fabs) < 1e-3 and [.points[].workers] == [1, 2, 4, 8]
        and (.points[1] | .n == 100 and .min_s == 55000 and .core_s == 110000 and (.efficiency * 1.1 - 1 | fabs) < 1e-9))'
    [ "$output" = "$(simsweep report out --json)" ]
    grep -q ideal out/report.html
    [ -s out/scaling-s.svg ]
    run -0 --separate-stderr simsweep report out --markdown out.md --extrap out.jsonl
    ((${#lines[@]} <= 25))
    grep -q 'fewest within' out.md
    [ "$(wc -l <out.jsonl)" -ge 8 ]
}

@test "a weak study is no wrong axis, unless its load for each worker is not production's" {
    printf '%s\n' '[production]' 'ranks = 64' '[budget]' 'at = 6400' '[scaling w]' 'ranks = 1, 2, 4' 'n = 100 * ranks' |
        study_config 'n / p * (1 + (p - 1) / 4)'
    run -0 --separate-stderr simsweep run job.ini --json --no-plots
    json '.scalings[0] | .kind == "weak" and .axis.status == "matches" and [.points[].n] == [100, 200, 400]
        and (.points[1] | .efficiency == 0.8 and .speedup == 1.6)'
    run -0 simsweep check --strict job.ini
    sed -i 's/100 \* ranks/10 * ranks/' job.ini
    run -1 simsweep check --strict job.ini
    said "n for each worker is 10 here but 100 in production"
}

@test "a strong study at another size, or with another parameter, is flagged" {
    strong 'n / p'
    run -0 simsweep check --strict job.ini
    echo 'n = 10' >>job.ini
    run -1 simsweep check --strict job.ini
    said "small problems scale worse"
    echo 'what_if = yes' >>job.ini
    run -0 simsweep check --strict job.ini
    printf '%s\n' '[target]' 'command = sim {n} {ranks} {density}' '[budget]' 'at = 100' '[production]' 'density = n' \
        '[scaling s]' 'ranks = 1, 2' 'density = 3' | config
    run -1 simsweep check --strict job.ini
    said "density is 3 here but 100 in production"
}

@test "a study that cannot be read is refused, with its line" {
    refused() {
        printf '%s\n' '[target]' "command = sim $1" '[scaling s]' "${@:3}" | config
        run -2 simsweep check job.ini
        said "job.ini:" && said "$2"
    }
    refused '{t}' 'has no workers' 't = 4'
    refused '{t} {u}' 'second range or list' 't = 1, 2' 'u = 1, 2'
    refused '{t} {n}' 'a study varies its workers' 't = 1, 2' 'n = 1..9'
    refused '{t} {n}' 'the target needs n' 't = 1, 2'
    refused '{t}' 'needs a top' 't = 1..'
    refused '{t}' 'two or more' 't = 2, 2'
    refused '{t}' 'whole' 't = 1, 1.5'
    refused '{n}' 't never reaches the target' 't = 1, 2' 'n = 5 * t'
    refused '{t}' 'n grows with t but never reaches' 't = 1, 2' 'n = 5 * t'
    refused '{t} {n}' 'n comes to 0' 't = 1, 2' 'n = t - 1'
    refused '{t}' 'up to 100%' 't = 1, 2' '[budget]' 'min_efficiency = 80'
}

@test "cpus follows the workers, and more workers than CPUs are measured but marked" {
    local cpus
    cpus=$(env -u OMP_NUM_THREADS nproc)
    ((cpus > 1)) || skip "it takes two CPUs"
    for formula in threads '{threads}'; do
        rm -f seen
        printf '%s\n' '[target]' 'command = env -u OMP_NUM_THREADS nproc >>seen' "cpus = $formula" '[scaling s]' "threads = 1, $cpus, $((cpus + 1))" | config
        run -0 --separate-stderr simsweep run job.ini -r 1 -w 0 --json --no-plots
        [ "$(xargs <seen)" = "1 $cpus $cpus" ]
        json '.scalings[0].points | .[0].oversubscribed == false and .[2].oversubscribed and .[2].min_s > 0'
    done
    sed -i 's/^cpus = .*/cpus = thread/' job.ini
    run -2 simsweep check job.ini
    said "did you mean 'threads'"
}

@test "a timeout at few workers does not skip the rest" {
    printf '%s\n' '[target]' 'command = [ {t} != 1 ] || sleep 60' 'timeout = 2s' '[budget]' 'time = 1s' '[scaling s]' 't = 1, 2, 4' | config
    run -0 --separate-stderr simsweep run job.ini -r 1 -w 0 --json --no-plots
    json '.scalings[0] | .base_workers == 2 and .points[0].lower_bound_s > 1 and .points[2].min_s > 0'
}

@test "counts far over budget are all measured, at the study's own size alone" {
    strong 'n * (p == 1 ? 1 : p)' 'time = 1s'
    sed -i '/^repetitions/d' job.ini
    run -0 --separate-stderr simsweep run job.ini --json --no-plots
    json '.scalings[0] | .best_workers == 1 and .fewest_within_budget == null and all(.points[]; .samples >= 5 and .n == 100) and (.points | length) == 4'
}

@test "an interrupted study is resumed" {
    strong 'n / p'
    run -0 --separate-stderr simsweep run job.ini --no-plots --out out
    sed -i 's/"complete": true/"complete": false/' out/run.json
    awk -F, 'NR == 1 || (!seen && !(/,total,/ && ++totals > 5)) { print; next } { seen = 1 }' out/samples.csv >kept
    mv kept out/samples.csv
    jq '.samples.count = 0' out/run.json >kept
    mv kept out/run.json
    run -0 --separate-stderr simsweep run --resume out --json --no-plots
    json '.complete and (.scalings[0].points | map([.samples, .speedup]) == [[2, 1], [2, 2], [2, 4], [2, 8]])'
}

@test "min_efficiency passes, fails, and names the count" {
    strong 'n * (0.1 + 0.9 / p)' 'min_efficiency = 50%'
    run -0 --separate-stderr simsweep gate job.ini --json
    json '.gate.claims | length == 1 and .[0].name == "min_efficiency" and .[0].verdict == "under"'
    sed -i 's/50%/0.7/' job.ini
    run -1 simsweep gate job.ini
    said "with 8 ranks in 's', 59%"
    sed -i '/^\[scaling/,$d' job.ini
    run -2 simsweep gate job.ini
    said "min_efficiency needs a study"
}

@test "a law that turns upwards finds the best count, and predicts beyond it" {
    turning_file ranks
    run -0 --separate-stderr simsweep report times.csv --json --at 512
    json '.scalings[0] | .best_workers == 32 and .law.predicted_workers == 512 and (.law.predicted_s - 51 | fabs) < 1'
}

@test "Box2D's tumbler meets 700 ms with five threads" {
    [ -n "${SIMSWEEP_TEST_DATA:-}" ] || skip "SIMSWEEP_TEST_DATA is not set"
    run -0 --separate-stderr simsweep report "$SIMSWEEP_TEST_DATA/box2d_tumbler_threads.csv" --budget 700ms --json
    json '.scalings[0].fewest_within_budget == 5'
}

@test "another falling curve suggests --scaling, and has no ceiling" {
    turning_file p
    run -0 simsweep report times.csv --budget 10s
    said "--scaling strong"
    run ! grep -E 'poor fit|< 1|too few|do not rely' <<<"$output"
    run -0 --separate-stderr simsweep report times.csv --scaling strong --json
    json '.scalings[0].best_workers == 32'
    run -0 --separate-stderr simsweep report times.csv --scaling weak --json
    json '.scalings[0].kind == "weak"'
    run -2 simsweep report times.csv --scaling both
    printf '%s\n' threads,seconds 1,1 2,2 4,4 >times.csv
    run -0 simsweep report times.csv
    said "--scaling weak"
    run -0 --separate-stderr simsweep report times.csv --scaling none --json
    json '.scalings == [] and (.sweeps | length) == 1'
}

@test "compare reads studies count by count, and refuses one against a sweep of sizes" {
    strong 'n / p * 2' 'time = 30000s'
    mv job.ini slow.ini
    strong 'n / p' 'time = 30000s'
    run -0 --separate-stderr simsweep compare slow.ini job.ini -r 6 --no-plots
    said ranks
    said 0.50
    run ! grep -Ei 'ceiling|exponent' <<<"$output"
    turning_file p
    mv times.csv sizes.csv
    turning_file ranks
    run -2 simsweep compare times.csv sizes.csv
    said "A varies its workers and B its size"
}

@test "history follows a study whose size is budget.at" {
    needs git
    git init -q
    for cost in 'n / p' 'n / p * 2'; do
        strong "$cost"
        sed -i "s|^command = |&cat job.ini >/dev/null; |" job.ini
        git add job.ini
        git -c user.name=Test -c user.email=test@example.org -c commit.gpgsign=false commit -qm "$cost"
    done
    run -0 --separate-stderr simsweep history job.ini HEAD~1..HEAD --json --no-plots
    json '.commits | length == 2 and all(.change != "failed")'
}

@test "the ecosystem runs over threads" {
    run -0 --separate-stderr simsweep run "$ROOT/configs/threads.ini" --at 5k -r 1 --json --no-plots
    json '.scalings[0] | .axis.status == "matches" and all(.points[]; .speedup > 0) and (.systems | length) > 4'
}

@test "LAMMPS runs strong and weak on one and two ranks" {
    needs lmp
    needs mpirun
    cp -r "$ROOT/configs/lammps" .
    sed -i 's/^at = .*/at = 500/; s/6750/250/' lammps/ranks.ini
    run -0 --separate-stderr simsweep run lammps/ranks.ini -r 1 -w 0 --json --no-plots
    json '.scalings | map([.kind, .axis.status, [.points[].n]]) == [["strong", "matches", [500, 500]], ["weak", "matches", [256, 500]]]'
    json 'any(.scalings[0].systems[]; .name == "Comm")'
}
