#!/usr/bin/env bats
# Systems that are not Debian 12.
load common

@test "without apt, the dnf packages are named" {
    run -0 env PATH=/nonexistent "$ROOT/sweep/packaging/install_packages.sh" gcc libhwloc-dev libcsv-dev 'gnuplot-nox|gnuplot-qt'
    said "dnf install gcc hwloc-devel libcsv-devel gnuplot"
}

@test "only the CPUs that taskset allows are used" {
    local first
    first=$(awk -F '[\t,-]' '/^Cpus_allowed_list/ { print $2 }' /proc/self/status)
    run -0 --separate-stderr taskset -c "$first" simsweep run -n 1 -r 1 --json -- true '{n}'
    json ".machine | .allowed_cpus == \"$first\" and .cpu_count == 1"
    run -0 --separate-stderr simsweep run -n 1 -r 1 --json -- true '{n}'
    json ".machine.cpu_count == $(env -u OMP_NUM_THREADS nproc)"
}

@test "init gives a C++ plug-in a command that links its library" {
    run -0 simsweep init --plugin box.c
    said "  cc -O2"
    run -0 simsweep init --plugin crate.cpp
    printf '#include <vector>\nstd::vector<int> crates(3);\n' >>crate.cpp
    eval "$(grep -e ' -shared ' <<<"$output")"
    run -0 simsweep describe ./crate.so
}

@test "a gnuplot without cairo gives the SVG and a note, and a broken one fails" {
    needs gnuplot
    mkdir bin
    printf '#!/bin/sh\nsed s/cairo/nonesuch/ | %s "$@"\n' "$(command -v gnuplot)" >bin/gnuplot
    chmod +x bin/gnuplot
    PATH=$PWD/bin:$PATH run -0 simsweep run -n 1,2 -r 1 --out plain -- true '{n}'
    said "without cairo"
    [ -s plain/overview.svg ]
    [ ! -e plain/overview.png ]
    sed -i 's|s/cairo/|s/logscale/|' bin/gnuplot
    PATH=$PWD/bin:$PATH run -3 simsweep run -n 1,2 -r 1 --out broken -- true '{n}'
}
