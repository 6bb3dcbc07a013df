#!/usr/bin/env bats
# The lessons, given from an installed layout whose configs are shrunk so that they are quick.

# shellcheck source=common.bash
source "$BATS_TEST_DIRNAME/common.bash"

# Those that work with the sizes below.
LESSONS=(wrong-axis constant-density mean-vs-min too-small count-it start-up the-cure)

# Installs simsweep at an awkward path, and sets INSTALLED to the program and CONFIGS to its lessons.
install_shrunk() {
    local prefix="$BATS_TEST_TMPDIR/the lecturer's #1"
    INSTALLED=$prefix/bin/simsweep
    CONFIGS=$prefix/share/simsweep/configs/lessons
    mkdir -p "$prefix/bin" "$CONFIGS"
    cp "$BUILD/simsweep" "$BUILD/ecosim" "$prefix/bin"
    ln -s "$BUILD/lib" "$prefix/lib"
    for lesson in "${LESSONS[@]}"; do
        sed -e 's/^n = .*/n = 1k, 2k, 5k, 10k, 20k/' -e '/^points = /d' -e 's/^ticks = .*/ticks = 1/' \
            -e 's/^repetitions = .*/repetitions = 1/' "$ROOT/configs/lessons/$lesson.ini" >"$CONFIGS/$lesson.ini"
    done
}

has_load() {
    [[ $(pgrep -c -P "$DRIVER" -x sweep-load) == 3 ]]
}

# Starts mean-vs-min with a loaded sweep that cannot finish, and sets DRIVER and LOAD to the processes.
start_endless_load() {
    install_shrunk
    sed -i '/^\[sweep loaded\]/a ticks = 1M' "$CONFIGS/mean-vs-min.ini"
    "$INSTALLED" demo mean-vs-min --out out >stdout 2>stderr 3>&- &
    DRIVER=$!
    eventually has_load
    LOAD=$(pgrep -d, -P "$DRIVER" -x sweep-load)
}

load_has_ended() {
    [[ $(ps -o state= -p "$LOAD") != *[DRST]* ]]
}

# Gives a lesson on a terminal, up to its question. Descriptor 5 is the keyboard, and `screen` the screen.
ask_on_a_terminal() {
    needs script
    install_shrunk
    mkfifo keyboard
    INSTALLED=$INSTALLED SHELL=/bin/sh script -qfec "exec \"\$INSTALLED\" demo start-up --out out" /dev/null \
        <keyboard >screen 3>&- &
    DRIVER=$!
    exec 5>keyboard
    eventually grep -q 'press Enter' screen
    run ! grep -q 'plain slope' screen
}

@test "demo lists each lesson on an indented line, and each has a config" {
    run -0 simsweep demo
    [[ $(awk '/^  / { print $1 }' <<<"$output" | sort) == "$(basename -s .ini "$ROOT"/configs/lessons/*.ini | sort)" ]]
    for config in "$ROOT"/configs/lessons/*.ini; do
        simsweep check "$config"
    done
    [[ ! -e results ]]
}

@test "an unknown lesson is bad usage, and gets the nearest" {
    run -2 simsweep demo wrong-axes
    said "did you mean 'wrong-axis'?"
}

@test "each lesson asks, draws, concludes and leaves its files, without a pause" {
    needs gnuplot
    install_shrunk
    for lesson in "${LESSONS[@]}"; do
        [[ $lesson != count-it || (-z ${SANITIZE:-} && -n $(type -P valgrind)) ]] || continue
        run -0 "$INSTALLED" demo "$lesson" --out "$lesson"
        [[ $output == *'?'*'logarithmic axes'*"simsweep run $lesson/config.ini" ]]
        [[ $output != *'press Enter'* && $output != *'(null)'* && $output != *'nan'* ]]
        grep -q '</svg>' "$lesson/overview.svg"
        [[ $(head -c 4 "$lesson/overview.png" | tail -c 3) == PNG ]]
        [[ $(head -c 4 "$lesson/overview.pdf") == %PDF ]]
        grep -q '</html>' "$lesson/report.html"
        grep -q '?' "$lesson/question.svg"
        [[ $(cat "$lesson/lesson.html") == *'?'*'id="question"'*'<details>'*'<table>'*Exercise*'<details>'*'</html>'* ]]
        grep -q '^# Try: \|\. Try: ' "$lesson/config.ini"
        (($(count_samples "$lesson") >= 5))
    done
    grep -q 'wrong axis' wrong-axis/overview.svg
    grep -q 'wrong axis' constant-density/report.html
    grep -q 'processes took CPU' mean-vs-min/report.html
    [[ ! -e results && ! -e plots ]]
}

@test "files go under results and plots, and the config runs without ecosim on PATH" {
    needs gnuplot
    install_shrunk
    "$INSTALLED" demo start-up
    compgen -G 'plots/*-start-up/overview.pdf'
    sed 's/^n = .*/n = 10, 20/' results/*-start-up/config.ini >mine.ini
    PATH=/nowhere "$INSTALLED" run mine.ini --out mine
    [[ $(count_samples mine) == 2 ]]
}

@test "an earlier run is refused before the lesson starts" {
    install_shrunk
    "$INSTALLED" demo start-up --out out
    run -2 "$INSTALLED" demo start-up --out out
    said 'already holds a run'
    [[ $output != *'whole program'* ]]
}

@test "without gnuplot there is still the warning, the table and the page" {
    install_shrunk
    run -0 env PATH=/nowhere "$INSTALLED" demo wrong-axis --out out
    said 'is on a wrong axis'
    said 'as-in-production'
    said 'gnuplot is not installed'
    [[ -s out/report.html ]]
}

@test "a target that fails gives no moral" {
    install_shrunk
    sed -i 's/^expect = .*/expect = never printed/' "$CONFIGS/start-up.ini"
    run -3 "$INSTALLED" demo start-up --out out
    said 'did not show the effect'
    said 'never printed'
}

@test "on a terminal the answer waits for Enter" {
    ask_on_a_terminal
    echo >&5
    wait "$DRIVER"
    grep -q 'plain slope' screen
}

@test "Ctrl-C at the question gives nothing away, and keeps the samples" {
    ask_on_a_terminal
    printf '\003' >&5
    wait "$DRIVER" || status=$?
    [[ $status == 130 ]]
    run ! grep -q 'plain slope' screen
    simsweep report out
}

@test "an interrupt stops the load and keeps the samples" {
    start_endless_load
    kill -INT "$DRIVER"
    wait "$DRIVER" || status=$?
    [[ $status == 130 ]]
    load_has_ended
    grep -q 'what was measured is in out' stderr
    [[ $(count_samples out) == 5 ]]
}

@test "the load dies with a killed driver" {
    start_endless_load
    # Stopped, it cannot end by running out of time.
    pkill -STOP -P "$DRIVER" -x sweep-load
    run ! load_has_ended
    kill -KILL "$DRIVER"
    eventually load_has_ended
}

@test "count-it names a sliver, and has no moral for a function that is already large" {
    needs valgrind
    [[ -z ${SANITIZE:-} ]] || skip "valgrind cannot run a sanitized build"
    install_shrunk
    cp "$ROOT/configs/lessons/count-it.ini" "$CONFIGS"
    run -0 "$INSTALLED" demo count-it --no-plots --out sliver
    grep -q 'Count to find growth' sliver/lesson.html
    sed -i 's|^targets = .*|targets = n / 100|; s/^n = 100k.*/n = 20k, 30k, 40k/' "$CONFIGS/count-it.ini"
    run -0 "$INSTALLED" demo count-it --no-plots --out large
    said 'The small range points to scan'
    grep -q 'did not show the effect' large/lesson.html
}

@test "neither the question's slide nor the page above its fold gives the answer away" {
    needs gnuplot
    install_shrunk
    "$INSTALLED" demo wrong-axis --out out
    sed '/<details>/,$d' out/lesson.html >above
    for file in above out/question.svg; do
        grep -q 'targets-only' "$file"
        run ! grep -qi 'wrong axis\|as-in-production\|production takes' "$file"
    done
    grep -q 'wrong axis' out/lesson.html
    grep -q 'as-in-production' out/overview.svg
}

write_own_lesson() {
    cat >my.ini <<'END'
[target]
build = touch built
command = echo took $(({n} * {others})) us
clock = step
[timers]
step = took ([0-9]+) (us)
[production]
others = n
[sweep held]
n = 100, 200, 400, 800
others = 100
[measure]
repetitions = 2
[lesson]
question = Is <b>800</b> safe?
moral = Grow both & look again.
END
}

@test "a lecturer's lesson is built and measured, and its words stay text" {
    write_own_lesson
    run -0 simsweep demo my.ini --out out
    [[ -e built && $output == *'takes 80 ms'*'Is <b>800</b> safe?'*'640 ms'*'Grow both & look again.'* ]]
    [[ $(cat out/lesson.html) == *'Is &lt;b&gt;800'*'<details>'*'640 ms'*'Grow both &amp; look again.'* ]]
    [[ $(sed '/<details>/,$d' out/lesson.html) != *'640 ms'* ]]
    run ! grep -q Exercise out/lesson.html
    simsweep run my.ini --no-plots --out plain
}

@test "a lecturer's lesson may have an exercise, and needs no moral" {
    write_own_lesson
    sed -i '/^moral/d' my.ini
    printf '%s\n' 'exercise = Hold n.' 'solution = No better.' >>my.ini
    run -0 simsweep demo my.ini --no-plots --out out
    [[ $(cat out/lesson.html) == *'Hold n.'*'<details>'*'No better.'* && ! -e out/question.svg ]]
}

@test "a lecturer's moral is withheld when the simulator fails" {
    write_own_lesson
    sed -i 's/^command = /&test {n} -lt 800 \&\& /' my.ini
    run -3 simsweep demo my.ini --no-plots --out out
    [[ $output == *'did not show the effect'* && $output != *'Grow both'* ]]
}

@test "a lesson without a question or a sweep is refused before anything runs" {
    write_own_lesson
    sed '/^question/d' my.ini >unasked.ini
    run -2 simsweep demo unasked.ini
    said 'needs a question'
    sed '/^\[sweep/,/^others/d' my.ini >unswept.ini
    run -2 simsweep demo unswept.ini
    said 'first [sweep]'
    [[ ! -e built && ! -e results ]]
}
