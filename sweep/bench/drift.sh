#!/bin/bash
# Drift on real runs: the shipped examples whose ticks are steady, and a run of ten million ticks.
# shellcheck source=sweep/bench/common.bash
. "$(dirname "$0")/common.bash"

"$BUILD/bench/sweep/bench_drift"

# Most examples run too few ticks to show any drift, so these copies run more, at sizes that are quick.
lengthen() {
    sed -e "s/^ticks = .*/ticks = $2/" -e 's/^n = .*/n = 2k, 8k, 32k/' -e '/^points = /d' "$ROOT/configs/$1.ini" >"$1-$2.ini"
}
lengthen foraging 8
lengthen foraging 64
lengthen adaptive 200

sweeps=0 drifting=0
for example in ./*.ini "$ROOT/configs/python/flock.ini"; do
    for _ in $(seq "${TRIALS:-3}"); do
        simsweep run "$example" --json --no-plots >report.json 2>stderr
        sweeps=$((sweeps + $(jq '[.sweeps[].drift | values | select(.ticks >= 8)] | length' report.json)))
        drifting=$((drifting + $(jq '[.sweeps[].drift | values | select(.kind != "steady" or .any_size_warming)] | length' report.json)))
    done
done
row "sweeps of the steady examples that drift" "$drifting of $sweeps" "0" "$drifting == 0 && $sweeps > 0"

cat >long.ini <<'END'
[target]
command = awk 'BEGIN { for (t = 0; t < {n}; t++) print "took", 1 + int(t / 1e6), "ns" }'
repeated = ticks
clock = step
[timers]
step = took (.+)
[sweep long]
n = 10M
END
megabytes=$(megabytes_for sh -c 'rm -rf long; exec simsweep run long.ini -r 1 -w 0 --no-plots --out long')
simsweep report long --out long >stdout 2>stderr
row "ten million ticks: the driver's memory" "$megabytes MB" "under 20 MB" "$megabytes < 20"
kilobytes=$(du -sk --apparent-size long | cut -f1)
row "ten million ticks: the run's folder" "$kilobytes KiB" "under 1 MB" "$kilobytes * 1024 < 1e6"
