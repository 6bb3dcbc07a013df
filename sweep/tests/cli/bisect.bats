load common
load repository

first_bad() {
    json ".first_bad == \"$(git rev-parse "$1")\" and .confirmation.verdict == \"over\""
}

@test "bisect names the first slower commit, building each at most once" {
    commits n n n n '1.2 * n' '1.2 * n' '1.2 * n' '1.2 * n'
    before=$(snapshot)
    run -0 --separate-stderr simsweep bisect job.ini HEAD~8..HEAD --json
    first_bad HEAD~3
    [ "$(count_builds)" = 5 ]
    [ "$(snapshot)" = "$before" ]
    [ ! -e results ]
    nothing_is_left
}

@test "bisect goes by the config's own claims too" {
    budget 'at = 8' 'time = 10000s'
    sed -i /^range/d job.ini
    commits '1.2 * n' '1.3 * n' '1.4 * n'
    run -0 --separate-stderr simsweep bisect job.ini HEAD~3..HEAD --json
    first_bad HEAD~1
}

@test "bisect steps around commits that fail, and gives a range if the answer is among them" {
    commits n crash broken n '2 * n' '2 * n'
    run -0 --separate-stderr simsweep bisect job.ini HEAD~6..HEAD --json
    first_bad HEAD~1
    commits broken '3 * n' '3 * n'
    run -0 --separate-stderr simsweep bisect job.ini HEAD~3..HEAD --json
    json '.first_bad == null'
    hashes_are '.candidates[]' HEAD~2 HEAD~1
    run -0 simsweep bisect job.ini HEAD~3..HEAD
    said 'Cannot tell'
    said 'no such thing'
}

@test "bisect checks both ends first" {
    commits '2 * n' n
    run -2 simsweep bisect job.ini HEAD~2..HEAD
    said 'is not shown to be bad'
    [ "$(count_builds)" = 2 ]
    run -2 simsweep bisect job.ini HEAD~1..HEAD --at 8 --budget 9000s
    said 'is not shown to be good'
    commit broken
    run -3 simsweep bisect job.ini HEAD~3..HEAD
    said 'no such thing'
}

@test "an answer that its parent does not bear out becomes a range" {
    # The third commit is slow only for its first runs, as if a spell of noise had picked on it.
    # shellcheck disable=SC2016
    sed -i 's|^command = .*|command = echo >>runs; awk -v n={n} -v age=$(wc -l <runs) -f sim|' job.ini
    commits n 'n * (age <= 44 ? 2 : 1)' n '2 * n'
    run -0 --separate-stderr simsweep bisect job.ini HEAD~4..HEAD --json
    json '.first_bad == null and (.candidates | length) == 4'
}
