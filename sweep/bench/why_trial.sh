#!/usr/bin/env bash
# why_trial.sh NUMBER: builds that program of the why benchmark in a folder of its own, and gates it and its
# honest twin. It prints both verdicts, whether the quadratic was named first, and its share at the top size.
set -euo pipefail
number=$1
source=$(dirname "$0")/why_job.c
mkdir "$number"
cd "$number"

# The periods 4, 7, 3 and 8 mix where it hides, the honest work, the optimisation and debugging information.
hiding=$((number % 4))
culprits=(step find_unit find_pairs find_pairs)
"${CC:-cc}" -O$((1 + number % 3)) -g$((number / 4 % 2 * 2)) -DHIDING=$hiding -DWORK=$((number % 7)) \
    "$source" -pthread -o job
top=$((6000 + number * 7919 % 9000))

# with SHARE SUBCOMMAND: the JSON for the program with a quadratic over that share of its keys.
with() {
    cat >job.ini <<EOF
[target]
command = ./job {n} $number $1
[budget]
max_exponent = 1.3
range = $((top / (16 + number % 5 * 4)))..$top
at = $((500 * top))
[sweep top]
n = $top
[measure]
metric = instructions
[profile]
jobs = 1
EOF
    simsweep "$2" job.ini --json --no-plots 2>stderr || [ $? = 1 ]
}

with 0 gate >twin.json
honest=$(jq '.sweeps[0].points[-1].instructions' twin.json)
share=$(with 0.03 run | jq "0.03 * ($honest / 99 / (.sweeps[0].points[0].instructions - $honest) | sqrt)")
with "$share" gate >quadratic.json
jq -r --arg twin "$(jq -r .gate.verdict twin.json)" --arg culprit "${culprits[hiding]}" "[$number, \$twin,
    .gate.verdict, ([.sweeps[0].functions[0], .gate.claims[0].function] | all(.name == \$culprit)),
    1 - $honest / .sweeps[0].points[-1].instructions] | @tsv" quadratic.json
