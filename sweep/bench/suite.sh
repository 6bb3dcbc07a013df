#!/usr/bin/env bash
# Whether a suite of ten models costs more than their measuring and one build a side.
source "$(dirname "$0")/common.bash"

export GIT_AUTHOR_NAME=Bench GIT_AUTHOR_EMAIL=bench@example.org GIT_COMMITTER_NAME=Bench GIT_COMMITTER_EMAIL=bench@example.org
export BUILDS=$scratch/builds
trials=${TRIALS:-3}

# Each model says what it took, so that every gate takes the same samples however noisy the machine is.
mkdir repository && cd repository
git init -q
printf '%s\n' '#include <stdio.h>' '#include <stdlib.h>' \
    'int main(int count, char **words) { for (volatile long i = atol(words[1]); i--;); printf("took %s\n", words[1]); }' >sim.c
# shellcheck disable=SC2016
echo 'echo >>"$BUILDS"; cc -O2 sim.c -o sim; sleep 1' >build
sh build
for model in $(seq 10); do
    printf '%s\n' '[target]' 'command = ./sim {n}' 'clock = solve' 'build = sh build' '[timers]' 'solve = took (\S+)' '[budget]' \
        'max_slowdown = 5%' "range = ${model}00k, $((2 * model))00k, $((4 * model))00k, $((8 * model))00k" >"model-$model.ini"
    grep -v '^build' "model-$model.ini" | sed 's|\./sim|./ready|' >"ready-$model.ini"
done
cp sim ready
git add sim.c build ready ./*.ini
git commit -qm models

one_by_one() {
    for file; do simsweep gate "$file" --against HEAD --strict; done
}

build=$(best_of "$trials" sh build)
measuring=$(best_of "$trials" one_by_one ready-*.ini)
rm "$BUILDS"
suite=$(best_of "$trials" simsweep gate model-*.ini --against HEAD --strict)
builds=$(($(wc -l <"$BUILDS") / trials))
row "a suite of ten models against a commit" "$(ms "$suite" 0), with $builds builds" \
    "at most $(ms "$measuring" 0) of measuring and 2 builds of $(ms "$build" 0)" "$builds == 2 && $suite <= $measuring + 2 * $build"
