load common

# A simulator that says that it took a * b^2 microseconds to search, and c to write.
pretend() {
    cat >sim <<'END'
#!/bin/sh
echo "$*" >>calls
[ "$(wc -l <calls)" != "${STOP_AT:-}" ] || { kill -INT "$(cat driver)"; sleep 30; }
[ "$3" -ge "${LEAST_C:-0}" ] || { echo "c is too small" >&2; exit 1; }
awk "BEGIN { search = $1 * $2 ^ 2 / 1e6; print \"search\", search, \"write\", $3 / 1e6, \"all\", search + $3 / 1e6 }"
END
    chmod +x sim
    cat - <(printf '%s\n' '[target]' 'command = ./sim {a} {b} {c}' 'clock = all' 'cpu_timers = all, search, write' \
        '[timers]' 'all = all (\S+)' 'search = search (\S+)' 'write = write (\S+)') >job.ini
}

swept() {
    printf '%s\n' '[budget]' 'time = 4s' '[sweep s]' 'n = 250..1000' 'points = 3' 'a = n' 'b = 40' 'c = 8' | pretend
}

@test "knobs ranks a command's parameters, and its run is reported and exported like any other" {
    swept
    run -0 --separate-stderr simsweep knobs job.ini --json --out out --markdown out.md --extrap out.jsonl \
        --benchmark-json out.json
    json '[.knobs[] | [.name, .value, .time.value, .effect, .system, .grows_in_production]] ==
        [["b", 40, 2, "live", "search", false], ["a", 1000, 1, "live", "search", false],
         ["c", 8, 0, "dead", null, false]]'
    json '.knobs[0].memory | has("low")'
    local first=$output
    run -0 --separate-stderr simsweep report out --json
    [ "$output" = "$first" ]
    grep -q 'b  2.00' out/knobs.svg
    grep -q 'figure id="knobs"' out/report.html
    grep -q 'The steepest knob is b' out.md
    grep -q 'knob b' out.jsonl
    grep -q 'knob b/n=20' out.json
    run -0 simsweep report out --budget 16s --json
    json '.knobs[1].ceiling.value | . > 9500 and . < 10500'
}

@test "the lines that it prints for a reading declare that production" {
    swept
    run -0 --separate-stderr simsweep knobs job.ini --json --no-plots
    json '.paths[1] | .grows == ["b", "a"] and .measured.value == 3 and .foretold.value == 3'
    { echo '[production]'; jq -r '.paths[1].production[]' <<<"$output"; } >>job.ini
    run -0 --separate-stderr simsweep run job.ini --json --no-plots
    json '.sweeps[0].axis.status == "differs" and (.production.exponent.value - 3 | fabs) < 0.1'
    said "simsweep knobs job.ini"
}

@test "a value that the target rejects costs only that knob" {
    swept
    LEAST_C=8 run -0 --separate-stderr simsweep knobs job.ini --json --no-plots
    json '.knobs[2] | .rejected == 4 and .moved_to == 16 and (.detail | contains("c is too small"))'
    LEAST_C=9 run -3 simsweep knobs job.ini --no-plots
    said "No size could be run"
    said "c is too small"
}

@test "an interrupted run of knobs is resumed" {
    swept
    # shellcheck disable=SC2016
    STOP_AT=6 run -130 bash -c 'echo $$ >driver; exec simsweep knobs job.ini -r 3 --out out --no-plots'
    said "simsweep knobs --resume out"
    run -0 --separate-stderr simsweep knobs --resume out --json --no-plots
    json '.complete and [.knobs[].time.value] == [2, 1, 0] and (.paths | length) == 2'
    [ "$(grep -c '^1000 40 8$' calls)" = 3 ]
    cp calls before
    run -0 simsweep knobs --resume out --no-plots
    cmp calls before
}

@test "run suggests the exact command, but only if a number is held still" {
    run -0 --separate-stderr simsweep run -n 10,20 -r 1 --no-plots --set radius=4 -- true '{n}' '{radius}'
    # shellcheck disable=SC2154
    local suggestion=${stderr##*$'\n'}
    [[ $suggestion == "To see what radius would cost as it grows: simsweep knobs -n 10,20 "* ]]
    run -0 --separate-stderr bash -c "${suggestion#*: } | cat"
    said "radius"
    run -0 simsweep run -n 10,20 -r 1 --no-plots --set radius=n --set seed=4 -- true '{n}' '{radius}' '{seed}'
    [[ $output != *knobs* ]]
}

@test "the one-line form needs no n, but it needs a knob" {
    run -0 --separate-stderr simsweep knobs -r 1 --json --no-plots --set a=3 --set b=0.5 --set z=0 -- \
        'echo {a} {b} {z} >>calls'
    json '.centre.n == null and .knobs[2].name == "z" and .knobs[2].time == null'
    grep -qx '2 0.5 0' calls
    grep -qx '3 0.25 0' calls
    run -2 simsweep knobs -- true
    said "found no knob"
    run -2 simsweep knobs -- true '{n}'
    said "--at"
}

@test "a plug-in's words are ratios, and its settings and seed stand apart" {
    run -0 --separate-stderr simsweep knobs "$ROOT/configs/foraging.ini" --at 10k -r 1 --json --no-plots
    json '[.knobs[].name] | sort == ["foragers", "radius", "targets", "world"]'
    json '[.knobs[] | select(.grows_in_production).name] | sort == ["foragers", "targets"]'
    json '[.settings[].name] | sort == ["threads", "ticks"]'
    json '[.choices[] | select(.name == "search").word] == ["adaptive", "brute"]'
    json '.paths[] | select(.name == "path targets-only") | .grows == ["targets"]'
}
