#!/usr/bin/env bash
# Each command on a usual input, and on one ten times the size.
source "$(dirname "$0")/common.bash"

# The usual run has 3 sweeps of 7 points, 8 systems and 5 repetitions. The ecosystem is kept small, so that
# the driver's share shows.
write_config() {
    printf '[target]\nplugin = ecosystem\n[budget]\ntime = 100us\nat = 5k\n[production]\nforagers = 0.4 * n\ntargets = 0.6 * n\n'
    for sweep in $(seq "$1"); do
        printf '[sweep s%s]\nn = 1k..20k\nworld = %s\n' "$sweep" $((49 + sweep))
    done
}
write_config 3 >usual.ini
write_config 30 >large.ini

# both WHAT TRIES LIMIT COMMAND..., where SIZE in the command stands for usual and then for large.
both() {
    local usual large measured
    usual=$(best_of "$2" "${@:4}")
    large=$(size=large best_of "$2" "${@:4}")
    measured="$(ms "$usual"); ten times the size $(ms "$large")"
    if [ "$3" = - ]; then
        note_row "$1" "$measured"
    else
        row "$1" "$measured" "usual: under $(ms "$3" 0)" "$usual < $3"
    fi
}

sized() {
    simsweep "${@//SIZE/${size:-usual}}"
}

both "run, with its plots" 1 - sized run SIZE.ini --out SIZE
both "check" 10 0.02 sized check SIZE.ini
both "report" 10 0.02 sized report SIZE
both "report --json" 10 0.02 sized report SIZE --json
both "report with every plot and the page" 3 0.5 sized report SIZE --out SIZE-pictures
both "compare two stored runs" 5 - sized compare SIZE SIZE
both "ceiling" 1 - sized ceiling SIZE.ini --no-plots
both "gate, passing" 5 - sized gate SIZE.ini --budget 1s
note_row "describe" "$(ms "$(best_of 10 simsweep describe ecosystem)")"
note_row "init" "$(ms "$(seconds_for simsweep init --plugin)")"

seconds=$(seconds_for simsweep run "$ROOT/configs/foraging.ini")
row "run configs/foraging.ini" "$(calculate "$seconds" '%.1f s')" "under 30 s" "$seconds < 30"

write_csv() {
    awk -v rows="$1" 'BEGIN { print "n,seconds"
        for (i = 0; i < rows; i++) { n = 1000 * (1 + i % 100); printf "%d,%.9f\n", n, n * 1e-6 * (1 + rand() / 10) } }'
}

write_hyperfine() {
    awk -v rows="$1" 'BEGIN { printf "{\"results\": ["
        for (n = 1000; n <= 100000; n += 1000) {
            printf "%s{\"command\": \"sim %d\", \"parameters\": {\"n\": \"%d\"}, \"times\": [", (n > 1000 ? "," : ""), n, n
            for (i = 0; i < rows / 100; i++) printf "%s%.9f\n", (i ? "," : ""), n * 1e-6 * (1 + rand() / 10)
            printf "]}"
        }
        print "]}" }'
}

for file in csv:times.csv hyperfine:times.json; do
    for millions in 1 10; do
        "write_${file%:*}" "${millions}000000" >"${file#*:}"
        seconds=$(best_of 3 simsweep report "${file#*:}")
        megabytes=$(megabytes_for simsweep report "${file#*:}")
        row "report on ${millions}M samples (${file%:*})" "$(ms "$seconds" 0), $megabytes MB" \
            "under $millions s and ${millions}00 MB" "$seconds < $millions && $megabytes < 100 * $millions"
    done
done
