#!/usr/bin/env bash
# How often each lesson shows its effect, and how long it takes. LESSONS picks some of them.
# shellcheck source=common.bash
source "$(dirname "$0")/common.bash"

trials=${TRIALS:-20}
needed=$(((19 * trials + 19) / 20))

# Once with everything that it draws.
give_whole() {
    simsweep demo "$1" </dev/null
}

# The page is marked by the lesson's own check of its samples. Slides add only time, so there are none.
shows_effect() {
    rm -rf trial
    simsweep demo "$1" --no-plots --out trial </dev/null >told 2>&1 &&
        grep -q '</html>' trial/lesson.html && ! grep -q 'did not show the effect' trial/lesson.html
}

for lesson in ${LESSONS:-$(simsweep demo | awk '/^  [a-z]/ { print $1 }')}; do
    shown=0
    for _ in $(seq "$trials"); do
        if shows_effect "$lesson"; then shown=$((shown + 1)); else tail -n 12 told >&2; fi
    done
    seconds=$(seconds_for give_whole "$lesson")
    row "demo $lesson: runs that show its effect; time" "$shown of $trials; $(calculate "$seconds" '%.1f s')" \
        "19 of 20; under 20 s" "$shown >= $needed && $seconds < 20"
done
