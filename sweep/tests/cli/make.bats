#!/usr/bin/env bats
# What a first build prints.
load common

fresh_make() {
    env -u MAKEFLAGS -u MAKELEVEL -u V make -C "$ROOT" --no-print-directory BUILD="$PWD/build" "$@"
}

@test "a build prints a short line for each file, the command with V=1, and nothing with -s" {
    local object=$PWD/build/obj/sweep/base/pool.o
    run -0 fresh_make "$object"
    [ "$output" = '  CC  sweep/base/pool.c' ]
    run -0 fresh_make -B V=1 "$object"
    said '-std=c11'
    run -0 fresh_make -B -s "$object"
    [ -z "$output" ]
    run -0 fresh_make -q "$object"
}

@test "after deps the goals are made on every CPU, unless -j says otherwise" {
    run -0 fresh_make -n deps run MAKE=echo
    grep -qx -- "-j$(nproc) run" <<<"$output"
    run -0 fresh_make -n -j1 deps run MAKE=echo
    grep -qx run <<<"$output"
}
