#!/usr/bin/env bats
# One question has one answer, in whichever form it is shown.
load common

# Exactly $1 ms for each of n.
linear_table() {
    awk -v ms="$1" 'BEGIN { print "n,ms"; for (n = 1; n <= 16; n *= 2) print n "," n * ms }' >times.csv
}

@test "1 ms for each of n has a ceiling of 100 against 100 ms" {
    linear_table 1
    run --separate-stderr -0 simsweep report times.csv --budget 100ms --json
    json '.sweeps[0].ceiling | .n == 100 and .basis == "extrapolated"'
    run --separate-stderr -0 simsweep report times.csv --budget 10ms --json
    json '.sweeps[0].ceiling | .n == 10 and .basis == "interpolated"'
    linear_table 1.01
    run --separate-stderr -0 simsweep report times.csv --budget 100ms --json
    json '.sweeps[0].ceiling.n == 99'
    run --separate-stderr -0 simsweep report times.csv --budget 10ms --json
    json '.sweeps[0].ceiling.n == 9'
}

@test "and so it has when it is run, or searched for" {
    for range in 1..1000 1.. 3..300; do
        printf '%s\n' '[budget]' 'time = 100ms' '[sweep a]' "n = $range" | pretend_config 1
        for command in run ceiling; do
            run --separate-stderr -0 simsweep "$command" job.ini --json --no-plots --out "$command$range"
            json '.sweeps[0].ceiling.n == 100'
        done
    done
}

@test "--at without a budget gives the prediction, and no verdict" {
    linear_table 1
    run -0 simsweep report times.csv --at 50
    said 'At n = 50, this sweep takes 50 ms (extrapolated'
    run --separate-stderr -0 simsweep report times.csv --at 50 --json
    json '.verdict == null and (.sweeps[0].at | .verdict == null and (.seconds * 1000 | round) == 50)'
    run -0 simsweep report times.csv
    said 'Verdict: There is no budget'
}

@test "JSON has the verdict that the text gives for --at" {
    linear_table 1
    while IFS='|' read -r at verdict words; do
        run -0 simsweep report times.csv --budget 40ms --at "$at"
        said "Verdict: $words"
        run --separate-stderr -0 simsweep report times.csv --budget 40ms --at "$at" --json
        json "[.verdict, .sweeps[0].at.verdict] | unique == [\"$verdict\"]"
    done <<'END'
8|under|Within budget.
20|under|Predicted to be within budget.
40|inconclusive|Inconclusive.
150|over|Predicted to be over budget.
END
}

@test "JSON has the verdict at a size that failed, where nothing is predicted" {
    printf '%s\n' n,ms,status 1,1,ok 2,2,ok 4,4,ok 8,1,failed >times.csv
    run simsweep report times.csv --budget 40ms --at 8
    said 'Verdict: Failed at the size that must be held.'
    run --separate-stderr simsweep report times.csv --budget 40ms --at 8 --json
    json '.verdict == "failed" and .sweeps[0].at == null'
}

@test "the linter refuses a report that decides a verdict, and not one that words it" {
    while read -r line; do
        echo "$line" >report.c
        run -1 "$ROOT/.ci/check-verdicts" report.c
        said 'report.c:1:'
    done <<'END'
show(point_verdict(run, point, 1));
show(estimate_judge(at->cost, 1));
static Verdict verdict_at(const Prediction *at) {
show(is_fine ? VERDICT_UNDER : verdict);
if (at->cost.low > run_budget_s(run))
if (claim->limit <= claim->measured.high)
END
    printf '%s\n' '/* cost > claim->limit */' 'if (claim->verdict == VERDICT_OVER) show("at > %s", claim->limit);' >report.c
    run -0 "$ROOT/.ci/check-verdicts" report.c
}
