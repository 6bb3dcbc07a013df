#!/bin/bash
# A benchmark: how long `simsweep check` takes to refuse a config past each limit, and in how much memory.
# usage: past_limits.sh SIMSWEEP
set -eu
simsweep=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# repeat COUNT FORMAT: prints the format for each number up to COUNT.
repeat() {
    awk -v count="$1" -v format="$2" 'BEGIN { for (i = 1; i <= count; i++) printf format, i, i }'
}

# refuse WHAT REASON: reads the config from standard input. A refusal for any other reason is a miss.
refuse() {
    local status=0 seconds kilobytes met=MISSED
    cat >"$work/job.ini"
    command time -qf '%e %M' -o "$work/cost" timeout 5 "$simsweep" check "$work/job.ini" \
        >/dev/null 2>"$work/message" || status=$?
    read -r seconds kilobytes <"$work/cost"
    if ((status == 2 && ${seconds%.*} < 1 && kilobytes < 64 * 1024)) && grep -qE "$2" "$work/message"; then
        met=met
    fi
    echo "| refusing $1 | $seconds s, $((kilobytes / 1024)) MiB, exit $status | 1 s, 64 MiB, exit 2 | $met |"
}

target=$'[target]\ncommand = true {x}\n[production]\n'
sweep=$'\n[sweep all]\nn = 1..1G\n'

head -c 100M /dev/zero | tr '\0' '#' | refuse 'a config of 100 MB' limit
echo "${target}x = $(repeat 400000 '(')n$(repeat 400000 ')')$sweep" | refuse 'a formula 400,000 deep' nested
echo "${target}x = n$(repeat 100000 '+a%d')$sweep" | refuse 'a formula of 100,000 terms' terms
echo "${target}x = n${sweep}points = 1G" | refuse 'a sweep of 1G points' points
echo "${target}x = n"$'\n[sweep all]\n'"n = $(repeat 490000 '1,')" | refuse 'a list of 490,000 scales' limit
echo "${target}x = n$(repeat 990 '\n[sweep s%d]\nn = 1k..1G\npoints = 10k')" | refuse '990 sweeps of 10k points' limit
echo "${target}x = n$(repeat 30000 '\n[sweep s%d]\nn = 1..1k')" | refuse '30,000 sections' limit
echo "${target}x = n$(repeat 60000 '\np%d = 1')$sweep" | refuse '60,000 keys in a section' limit
echo $'[target]\n'"command = true $(repeat 120000 '{p%d}')$sweep" | refuse 'a line of 120,000 placeholders' 'limit|p1'
