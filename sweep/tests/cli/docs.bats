#!/usr/bin/env bats
# The check of the manual's commands must be able to fail.
# shellcheck disable=SC2016 # pages are written as they stand
bats_require_minimum_version 1.5.0

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    mkdir -p prefix/bin prefix/share/simsweep/configs
    ln -s "$BUILD/simsweep" prefix/bin/simsweep
}

# check KIND LINE...: checks a page of one block.
check() {
    printf '%s\n' 'Prose is not run.' "\`\`\`$1" "${@:2}" '```' >page.md
    "$BATS_TEST_DIRNAME/../docs/check.sh" prefix page.md
}

@test "a command must end with the status that its page gives" {
    run -0 check sh 'simsweep describe ecosystem' 'simsweep nonsense  # refused, so it exits 2'
    run -1 check sh 'simsweep nonsense' 'simsweep describe ecosystem'
    [[ $output == *"page.md: exited 2, not 0: simsweep nonsense"*"simsweep describe ecosystem"* ]]
    run -1 check sh 'simsweep describe ecosystem  # exits 1'
    [[ $output == *"exited 0, not 1"* ]]
}

@test "a console block's commands are run, with their further lines, and its output is not" {
    run -0 check console "\$ test 1 \\" '    = 1' 'false'
    run -1 check console "\$ test 1 \\" '    = 2' 'true'
    [[ $output == *"exited 1, not 0"* ]]
}

@test "a command starts where the last one ended, away from the source" {
    run -0 check sh 'test ! -e Makefile' 'cd configs' 'test "${PWD##*/}" = configs'
}

@test "a suggested command is run, unless it is a form to fill in" {
    run -0 check sh 'echo "Next: simsweep describe ecosystem"; echo "Or: simsweep report DIR"'
    [[ $output == *$'\tsimsweep describe ecosystem' ]]
    run -1 check sh 'echo "Next: simsweep why missing.ini"'
    [[ $output == *"exited 2, not 0: simsweep why missing.ini"* ]]
}

@test "a goal that make lacks fails" {
    run -0 check sh 'sudo make uninstall'
    run -1 check sh 'make nonsense'
    [[ $output == *"No rule to make target"* ]]
}

@test "a command that hangs fails, as does a page without commands" {
    DOCS_TIMEOUT=0.2 run -1 check sh 'sleep 60'
    [[ $output == *"exited 124, not 0"* ]]
    run -1 check text 'true'
    [[ $output == *"found no commands"* ]]
}
