# Whichever command reads two sides, live or stored, it gives the same verdict.
load common
load repository

# Prints the max_slowdown claim of the last run's JSON, but for its wording.
claim() {
    jq -S '.gate.claims[-1] | del(.reason)' <<<"${output:?}"
}

@test "compare and report give a stored gate's verdict, wherever its folder is copied" {
    for case in 1.09:over:1 1.03:under:0 1.05:inconclusive:1; do
        IFS=: read -r factor verdict code <<<"$case"
        echo "$factor * n" >cost
        run -"$code" --separate-stderr simsweep gate job.ini --against main --strict --json --out ../live
        json ".gate.verdict == \"$verdict\""
        live=$(claim) gate=$(jq .gate <<<"$output")
        mv ../live "../$verdict"
        run -"$code" --separate-stderr simsweep compare "../$verdict"/{a,b} --max-slowdown 5% --strict --json
        [ "$(claim)" = "$live" ]
        json '.interleaved and (.caveats | tostring | contains("different times") | not)'
        run -0 --separate-stderr simsweep report "../$verdict" --json
        [ "$(jq .gate <<<"$output")" = "$gate" ]
    done
    run -0 simsweep report ../over --out ../page
    said 'gate over'
    grep -q '>at main<' ../page/report.html

    run -0 --separate-stderr simsweep compare ../under/a ../over/b --json
    json '(.interleaved | not) and .gate.verdict == "inconclusive"'
}

@test "report joins a gate's other claims to max_slowdown, and a lost side is no pass" {
    budget 'max_slowdown = 5%' 'at = 8' 'time = 9000s'
    echo '1.09 * n' >cost
    run -1 simsweep gate job.ini --against main --no-plots --out ../out
    run -0 --separate-stderr simsweep report ../out --json
    json '[.gate.claims[].verdict] == ["under", "over"] and .verdict == "over"'
    rm -r ../out/a
    run -0 --separate-stderr simsweep report ../out --json
    json '.gate.verdict == "failed"'
    rm ../out/{run.json,samples.csv,config.ini}
    run -0 simsweep gate job.ini --budget 9001s --no-plots --out ../alone
    sed -i 's/"started": *"[^"]*"/"started": "2001-01-01T00:00:00Z"/' ../out/b/run.json
    mv ../out/b ../alone
    run -0 --separate-stderr simsweep report ../alone --json
    json '[.gate.claims[].name] == ["time"]'
}

@test "sides under results/ find each other, and so do those that do not name their partner" {
    echo '1.09 * n' >cost
    run -1 simsweep gate job.ini --against main --no-plots
    sides=(results/*)
    run -0 --separate-stderr simsweep report "${sides[1]}" --json
    json '.gate.verdict == "over"'
    for folder in ../one ../other; do
        run -1 simsweep gate job.ini --against main --no-plots --out $folder
        for side in a b; do
            jq 'del(.turns_id, .until_decided, .partner, .partner_label, .doubt)' $folder/$side/run.json >older
            mv older $folder/$side/run.json
        done
    done
    run -1 simsweep compare ../one/a ../one/b
    run -0 simsweep report ../one
    said 'gate over'
    run -0 simsweep compare ../other/a ../one/b
    said 'different times'
}

@test "two configs that took turns are still known to have, once stored" {
    pretend_config 1 a.ini <<<$'[sweep s]\nn = 1000k'
    pretend_config 1.002 b.ini <<<$'[sweep s]\nn = 1000k'
    run -0 --separate-stderr simsweep compare a.ini b.ini -r 10 --json --no-plots --out ../out
    json '.change == "slower"'
    live=$(jq '.sweeps[0].points' <<<"$output")
    run -0 --separate-stderr simsweep compare ../out/a ../out/b --json
    [ "$(jq '.sweeps[0].points' <<<"$output")" = "$live" ]
}

@test "a folder of runs that only happen to be called a and b is no gate" {
    budget '[sweep s]' 'n = 1, 2'
    for side in a b; do simsweep run job.ini -r 1 --no-plots --out ../runs/$side; done
    run -2 simsweep report ../runs
    run -0 simsweep report ../runs/b
}

@test "a history of CI's artifacts has the steps that the gates found" {
    for cost in '1.02 * n' '1.11 * n' '1.11 * n'; do
        commit "$cost"
        simsweep gate job.ini --against HEAD^ --no-plots --out "../artifacts/$(git rev-parse HEAD)/gate" || true
    done
    run -0 --separate-stderr simsweep history ../artifacts --json
    json '[.commits[].change] == ["not_shown", "not_shown", "slower", "not_shown"] and .creep_verdict == "under"'
    json '.caveats | tostring | contains("apart") | not'
}

@test "a history says first that its cost has crept up" {
    commits '1.03 * n' '1.06 * n' '1.09 * n' '1.12 * n'
    run -0 --separate-stderr simsweep history job.ini HEAD~4..HEAD --json --no-plots
    json '.creep_verdict == "over" and (.headline | startswith("The time at n = 8 has crept up by +12%"))'
    run -0 --separate-stderr simsweep history results/history-job --max-slowdown 15% --json
    json '.creep_verdict == "under" and (.headline | startswith("No step"))'
}
