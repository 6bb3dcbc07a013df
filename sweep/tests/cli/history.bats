load common
load repository

changes() {
    json "[.commits[].change] | join(\" \") == \"$1\""
}

@test "history marks the steps, and passes over commits that fail" {
    budget 'at = 8' 'time = 6000s'
    commits n '1.5 * n' broken crash '1.5 * n' n 'n * n / 8'
    run -3 --separate-stderr simsweep history job.ini HEAD~7..HEAD --json --out ../out
    changes 'not_shown not_shown slower failed failed not_shown faster mixed'
    hashes_are '.commits[].commit' HEAD~{7..0}
    json '[.commits[].cost.value | select(.) | round] == [8000, 8000, 12000, 12000, 8000, 8000]'
    json '(.commits[2].ceiling_n | round) == 4 and (.commits[7].exponent.value | round) == 2'
    json '.commits[3].failure | contains("no such thing")'
    ls ../out/{report.html,history.svg,history-ceiling.svg,history-exponent.svg}
    nothing_is_left
}

@test "a machine that slows down makes no step, and no slope" {
    # shellcheck disable=SC2016
    sed -i 's|^command = .*|command = echo >>"$BUILDS.runs"; awk -v n={n} -v age=$(wc -l <"$BUILDS.runs") -f sim|' job.ini
    commits 'n * 1.002 ^ age' 'n * 1.002 ^ age' 'n * 1.002 ^ age' 'n * 1.002 ^ age'
    run -0 --separate-stderr simsweep history job.ini HEAD~3.. --json --no-plots
    changes 'not_shown not_shown not_shown not_shown'
    json '.commits | .[3].cost.value / .[0].cost.value < 1.01 and .[3].step.sizes[0].b / .[1].step.sizes[0].b > 1.3'
}

@test "history keeps what it has measured, unless the config changes" {
    commits n '2 * n' n
    run -0 simsweep history job.ini HEAD~3..HEAD~1 --no-plots
    [ "$(count_builds)" = 3 ]
    run -0 simsweep history job.ini HEAD~3..HEAD~1 --no-plots
    run -0 simsweep history results/history-job
    said '+100%'
    [ "$(count_builds)" = 3 ]
    run -0 --separate-stderr simsweep history job.ini HEAD~3..HEAD --no-plots --json
    changes 'not_shown not_shown slower faster'
    [ "$(count_builds)" = 5 ]
    budget 'at = 3'
    run -0 simsweep history job.ini HEAD~3..HEAD~1 --no-plots
    [ "$(count_builds)" = 8 ]
}

@test "history follows first parents, and thins a long range evenly" {
    git checkout -q -b side
    commits '9 * n' n
    git checkout -q main
    git merge -q --no-ff side -m merge
    commits n n n
    run -0 --separate-stderr simsweep history job.ini HEAD~4..HEAD --commits 3 --json --no-plots
    hashes_are '.commits[].commit' HEAD~{4,2,0}
    said '3 of 5'
    run -2 simsweep history job.ini HEAD..HEAD~2
    said ancestor
    run -2 simsweep history job.ini HEAD
}

@test "a commit subject stays text" {
    subject=$'<script>\x60touch x\x60|::error::%s'
    commit '2 * n' "$subject"
    run -0 simsweep history job.ini HEAD~1..HEAD --out ../out --markdown ../out.md
    said "$subject"
    run ! grep -q '<script' ../out/report.html
    grep -qF '\|' ../out.md
    [ ! -e x ]
}

@test "history draws stored runs in the order of their commits" {
    budget '[sweep s]' 'n = 1, 2, 4'
    commits n '2 * n' '2 * n'
    for back in 0 2 1; do
        git checkout -q main~$back
        simsweep run job.ini -r 3 --no-plots --out ../runs/job$back/artifacts
    done
    run -0 --separate-stderr simsweep history ../runs --json --out ../out
    changes 'not_shown slower not_shown'
    [ -s ../out/history.svg ]
    sed -i 's/"cpu_model": *"/&Other /' ../runs/job2/artifacts/run.json
    run -0 --separate-stderr simsweep history ../runs --json
    changes 'not_shown not_shown not_shown'
    run -2 simsweep history ../runs/job1
}

@test "a foreign file is not taken for a history" {
    commit n
    echo '{}' >history.json
    run -2 simsweep history job.ini HEAD~1..HEAD --out .
    [ "$(cat history.json)" = '{}' ]
}

@test "results are not reused for another folder's config of the same text" {
    mkdir a b
    for folder in a b; do cp build job.ini cost $folder; done
    commit n
    echo '4 * n' >b/cost
    commit n
    run -0 --separate-stderr simsweep history a/job.ini HEAD~1.. --json --no-plots
    changes 'not_shown not_shown'
    run -0 --separate-stderr simsweep history b/job.ini HEAD~1.. --json --no-plots
    changes 'not_shown slower'
    run -0 simsweep history a/job.ini HEAD~1.. --no-plots
    [ "$(count_builds)" = 4 ]
}

@test "results are not reused once the file of 'from', or a variable, has changed" {
    sed -i 's/-v n={n}/-v n={work}/' job.ini
    printf '%s\n' '[production]' 'from = production.ini' >>job.ini
    printf '%s\n' '[production]' 'work = n' >production.ini
    commits n n
    git rm -q --cached production.ini
    run -0 simsweep history job.ini HEAD~2..HEAD~1 --no-plots
    sed -i 's/= n/= 4 * n/' production.ini
    run -0 --separate-stderr simsweep history job.ini HEAD~2.. --json --no-plots
    changes 'not_shown not_shown not_shown'
    json '[.commits[].cost.value | round] == [32000, 32000, 32000]'
    [ "$(count_builds)" = 5 ]
    SSH_TTY=/dev/pts/9 run -0 simsweep history job.ini HEAD~2.. --no-plots
    [ "$(count_builds)" = 5 ]
    CFLAGS=-O0 run -0 simsweep history job.ini HEAD~2.. --no-plots
    [ "$(count_builds)" = 8 ]
}

@test "results are not reused for other seeds" {
    sed -i 's/-v n={n}/& -v seed={seed}/' job.ini
    commit 'n * seed'
    commit 'n * seed'
    run -0 simsweep history job.ini HEAD~1.. --seeds 2 --no-plots
    run -0 --separate-stderr simsweep history job.ini HEAD~1.. --seeds 3 --json --no-plots
    json '[.commits[].cost.value | round] == [24000, 24000]'
}

@test "a commit that failed is tried again" {
    # shellcheck disable=SC2016
    sed -i 's|^command = |&test -e "$BUILDS.licence" \&\& |' job.ini
    commit '2 * n'
    run -3 simsweep history job.ini HEAD~1.. --no-plots
    touch "$BUILDS.licence"
    run -0 --separate-stderr simsweep history job.ini HEAD~1.. --json --no-plots
    changes 'not_shown slower'
}

@test "an open range stops past the budget, at the same sizes for every commit" {
    budget 'time = 100000s' '[sweep s]' 'n = 1..'
    sed -i '/^range/d' job.ini
    commits n '2 * n' '2 * n'
    run -0 --separate-stderr timeout 60 simsweep history job.ini HEAD~2..HEAD~1 --json --no-plots
    json '[.commits[].ceiling_n | round] == [100, 50]'
    run -0 --separate-stderr timeout 60 simsweep history job.ini HEAD~2.. --json --no-plots
    changes 'not_shown slower not_shown'
    json '[.commits[1, 2].step.sizes | map(.n)] | .[0] == .[1] and (.[0] | max | . > 100 and . < 400)'
    [ "$(count_builds)" = 4 ]
}
