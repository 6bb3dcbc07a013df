#!/usr/bin/env bash
# What measuring itself costs, beside hyperfine.
source "$(dirname "$0")/common.bash"

ours=() theirs=() our_minima=() their_minima=()
for _ in 1 2 3 4 5; do
    theirs+=("$(seconds_for hyperfine -N --runs 2000 --export-json peer.json '/bin/true 1')")
    their_minima+=("$(jq '.results[0].min' peer.json)")
    ours+=("$(seconds_for simsweep run -n 1 -r 2000 --json -- /bin/true '{n}')")
    our_minima+=("$(jq '.sweeps[0].points[0].min_s' stdout)")
done
our=$(least "${our_minima[@]}") their=$(least "${their_minima[@]}")
row "minimum reported for /bin/true" "$(ms "$our" 3); hyperfine $(ms "$their" 3)" "no higher" "$our <= $their"
our=$(least "${ours[@]}") their=$(least "${theirs[@]}")
row "2,000 repetitions of it, each stored" "$(calculate "$our / $their" %.2f) times hyperfine's $(ms "$their" 0)" \
    "at most 1.10" "$our <= 1.1 * $their"

printf '[target]\nplugin = %s\n[sweep idle]\nn = 1\n[measure]\nticks = 1000\n' "$BUILD/bench/sweep/job.so" >idle.ini
ns=$(simsweep run idle.ini --json --no-plots 2>/dev/null | jq '[.sweeps[0].systems[1:][].points[0].min_s] | max * 1e9 | round')
row "time shown for a plug-in's empty system, the worst of 31" "$ns ns" "under 100 ns" "$ns < 100"

printf '[target]\ncommand = /bin/true {n}\n[sweep many]\nn = 1..1k\n' >many.ini
megabytes=$(megabytes_for simsweep run many.ini -r 2000 --no-plots)
row "driver's memory over 14,000 samples" "$megabytes MB" "under 20 MB" "$megabytes < 20"
printf '[target]\ncommand = yes | head -c 4G; echo done {n}\nexpect = done\n[sweep loud]\nn = 1\n' >loud.ini
megabytes=$(megabytes_for simsweep run loud.ini -r 1 -w 0 --no-plots)
row "driver's memory while a target prints 4 GB" "$megabytes MB" "under 20 MB" "$megabytes < 20"
