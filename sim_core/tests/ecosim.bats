#!/usr/bin/env bats
# ecosim as a user meets it. BUILD is the build folder.

setup() {
    PATH="$BUILD:$PATH"
    cd "$BATS_TEST_TMPDIR" || return
}

# expect STATUS TEXT ARGUMENT...: ecosim exits with STATUS and says TEXT.
expect() {
    run ecosim "${@:3}"
    echo "$output"
    [ "$status" -eq "$1" ] && [[ $output == *"$2"* ]]
}

last_hash() {
    ecosim "$@" | tail -n 1 | grep -E '^hash [0-9a-f]{16}$'
}

@test "the same seed gives the same hash, however it is spelt or run" {
    plain=$(last_hash run --foragers 2000 --seed 51966)
    [ "$(last_hash run --foragers=2k --seed 0xCAFE)" = "$plain" ]
    [ "$(last_hash run --foragers 2k --search Adaptive --threads 2 --vectors baseline)" = "$plain" ]
    [ "$(last_hash run --foragers 2k --test --debug)" = "$plain" ]
    other=$(last_hash run --foragers 2k --seed 1)
    [ "$other" != "$plain" ]
}

@test "seed 0xCAFE holds every check for 1,000 ticks" {
    expect 0 "check_energy_balance held" run --test --seed 0xCAFE --ticks 1000
    [[ $output == *"check_no_creature_moves_too_far held"*"check_population_bounded held"* ]]
}

@test "--debug adds inspect alone, and a live run has neither" {
    expect 0 "tick 8: " run --debug --fault leak
    [[ $output != *check_* ]]
    expect 0 "hash " run --fault leak
    [ "${#lines[@]}" -eq 2 ]
}

@test "--csv has a header and a row for each tick" {
    expect 0 "hash " run --ticks 5 --targets 77 --csv out.csv
    [ "$(head -n 1 out.csv | tr -d '"')" = tick,foragers,targets,meals,births,deaths ]
    [ "$(tail -n +2 out.csv | cut -d , -f 1,3 | xargs)" = "1,77 2,77 3,77 4,77 5,77" ]
}

@test "a violation is reported at the same tick each time, and in its replay" {
    expect 1 "check_population_bounded is violated at tick" run --test --ticks 500 --input 9:rate=300% --record r
    first=$output
    expect 1 "$first" run --test --ticks 500 --input 9:rate=300% --search adaptive --threads 2
    expect 1 "$first" replay r --test
}

@test "a run that breaks is exit 3, not exit 1" {
    expect 3 "broke at tick 3" run --test --fault crash
    expect 3 "broke at tick 3" check --fault crash
    expect 3 "the run stopped first" check --flip --fault crash
}

@test "replay reaches the same hash under other settings" {
    recorded=$(last_hash run --ticks 30 --record r --input 20:rate=50% --input 3:step=10ms --input 7:drop=9k@1,2)
    [ "$(last_hash replay r)" = "$recorded" ]
    [ "$(last_hash replay r --search adaptive --threads 2 --vectors baseline)" = "$recorded" ]
    [ "$(last_hash run --ticks 30)" != "$recorded" ]
}

@test "replay names the first tick that differs" {
    ecosim run --record r --fault drift
    expect 1 "at tick 3: the state differs" replay r
}

@test "a damaged recording is refused" {
    ecosim run --record r
    head -c -30 r >short
    sed 's/^seed .*/seed 1/' r >edited
    sed 's/$/\r/' r >crlf
    for file in short edited crlf; do
        expect 2 "$file: the recording is damaged" replay "$file"
    done
    : >empty
    expect 2 "not a recording" replay empty
    expect 2 "No such file" replay absent
    expect 2 "Is a directory" replay .
}

@test "--csv never overwrites the recording" {
    ecosim run --record r
    expect 2 "would overwrite" replay r --csv ./r
    expect 0 "hash " replay r
}

@test "output that cannot be written is exit 3" {
    expect 3 "cannot write absent/r" run --record absent/r
    expect 3 "No space left" run --record /dev/full
    expect 3 "No space left" run --csv /dev/full
}

@test "check passes its generated scenarios" {
    expect 0 "scenarios: 120; every check held" check --scenarios 120
}

@test "check shrinks a failure, and its command reproduces it" {
    expect 1 "--foragers 1 --targets 1 " check --fault blind
    reason=${lines[-1]}
    read -ra words <<<"$(grep '^  ecosim check --one' <<<"$output")"
    expect 1 "$reason" "${words[@]:1}"
    expect 0 "every check held" "${words[@]:1:${#words[@]}-3}"
}

@test "check --flip makes every check fire" {
    expect 0 "check_population_bounded fired" check --flip
    [ "$(grep -c ' fired on ' <<<"$output")" -eq 5 ]
}

@test "check --flip does not accept another check firing" {
    expect 1 "check_no_creature_moves_too_far should have fired" check --flip --fault leak
}

@test "bad usage is exit 2 and says what to type" {
    expect 2 "did you mean --foragers?" run --forager 5
    expect 2 "did you mean --threads?" run -thraeds=2
    expect 2 "did you mean replay?" reply
    expect 2 "expected a command"
    expect 2 "--ticks: found '0', expected a whole number from 1 to" run --ticks 0
    expect 2 "expected binned, adaptive or brute" run --search fast
    expect 2 "--world needs a value" run --world
    expect 2 "--record needs a value" run --record --test
    expect 2 "--test takes no value" run --test=yes
    expect 2 "--seed does not apply to replay" replay r --seed 1
    expect 2 "replay needs a file" replay
    expect 2 "the run ends at tick 8" run --input 9:rate=50%
}

@test "--help lists the parameters, and --version the version" {
    expect 0 "Usage: ecosim run" run --help
    for name in foragers targets world radius search threads seed ticks layout; do
        [[ $output == *"  --$name="* ]]
    done
    [ "$(wc -L <<<"$output")" -lt 80 ]
    expect 0 "ecosim (simsweep) " --version
}

@test "the plug-in exports one symbol" {
    [ "$(nm -D --defined-only -j "$BUILD/lib/simsweep/ecosystem.so" | grep -v '^_')" = simsweep_describe ]
}
