#!/usr/bin/env bash
# What tracing adds to a minimum, beside hyperfine, which traces nothing. The two take turns.
source "$(dirname "$0")/common.bash"

export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1

# minima RUNS N COMMAND: sets `our` and `their` to the least time of the command, with N as its last word.
minima() {
    local ours=() theirs=()
    for _ in $(seq "${ROUNDS:-8}"); do
        hyperfine -N --runs "$1" --export-json peer.json "$3 $2" >/dev/null 2>&1
        theirs+=("$(jq '.results[0].min' peer.json)")
        ours+=("$(simsweep run -n "$2" -r "$1" -w 1 --json --no-plots -- "$3 {n}" 2>/dev/null | jq '.sweeps[0].points[0].min_s')")
    done
    our=$(least "${ours[@]}") their=$(least "${theirs[@]}")
}

# language WHAT PROGRAM COMMAND: the command's last word counts its steps, which are chosen to make 100 ms.
language() {
    command -v "$2" >/dev/null || { note_row "the watch on $1" "$2 is not installed" && return; }
    local idle busy steps
    idle=$(quiet_minimum "$3 1") busy=$(quiet_minimum "$3 5000000")
    steps=$(calculate "($idle < 0.09 ? 0.1 - $idle : 0.01) * 5e6 / ($busy - $idle > 0.001 ? $busy - $idle : 0.001)" %.0f)
    minima 5 "$steps" "$3"
    row "the watch on $1" "$(calculate "100 * ($our / $their - 1)" %+.1f)%: $(ms "$our") against $(ms "$their")" \
        "at most 1%" "$our <= 1.01 * $their"
}

minima 200 1 /bin/true
row "the watch on one process" "$(ms "($our - $their)" 3): $(ms "$our" 3) against $(ms "$their" 3)" "at most 0.3 ms" \
    "$our - $their <= 0.0003"

printf 'import sys\nprint(sum(range(int(sys.argv[1]))))\n' >steps.py
echo 'let x = 1; for (let i = +process.argv[2]; i--; ) x = (Math.imul(x, 69069) + (x >> 9)) | 0; console.log(x);' >steps.js
cat >Steps.java <<'END'
class Steps {
    public static void main(String[] words) {
        long bits = 1;
        for (int left = Integer.parseInt(words[0]); left > 0; left--) bits = bits * 69069 + (bits >> 29);
        System.out.println(bits);
    }
}
END
! command -v javac >/dev/null || javac Steps.java
language C job job
language Python /usr/bin/python3 "/usr/bin/python3 steps.py"
language Java javac "java Steps"
language Node node "node steps.js"
language "two MPI ranks" mpirun "mpirun -n 2 job"
