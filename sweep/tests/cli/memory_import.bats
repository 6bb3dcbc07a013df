# Memory in other tools' results.
load common

peaks() {
    json "[.sweeps[0].points[].max_rss_bytes] == $1"
}

@test "a column of memory is read in the unit of its heading or its cells" {
    printf 'cells,time_s,Peak memory (MiB)\n10,1,1\n20,2,4\n' >a.csv
    run -0 --separate-stderr simsweep report a.csv --json
    peaks '[1048576, 4194304]'
    printf 'n,min_s,mean_s,MaxRSS\n10,1,1.1,3MB\n20,2,2.1,1.5G\n' >b.csv
    run -0 --separate-stderr simsweep report b.csv --json
    peaks '[3e6, 1.5e9]'
}

@test "memory with no unit is not guessed at, and a limit is no measurement" {
    printf 'n,time_s,rss\n10,1,100\n20,2,400\n' >a.csv
    run -0 --separate-stderr simsweep report a.csv --json
    peaks '[null, null]'
    said "'rss' is not read as memory"
    printf 'n,time_s,memory_limit_mb\n10,1,100\n20,2,100\n' >b.csv
    run -0 --separate-stderr simsweep report b.csv --json
    peaks '[null, null]'
}

@test "hyperfine's memory is read, but for a peak that is left over from an earlier command" {
    jq -n '{results: [[1, 100], [4, 900], [2, 900]] | map({command: "sim \(.[0])", times: [1, 1],
        memory_usage_byte: [.[1] - 1, .[1]], parameters: {n: "\(.[0])"}})}' >a.json
    run -0 --separate-stderr simsweep report a.json --json
    peaks '[100, null, 900]'
}
