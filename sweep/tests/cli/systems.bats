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
