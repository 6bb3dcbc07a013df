#!/bin/sh
# Installs those of the named Debian packages that are missing, or names dnf's on another system.
# usage: install_packages.sh PACKAGE['|'ALTERNATIVE]...
set -eu

is_installed() {
    for name in $(echo "$1" | tr '|' ' '); do
        dpkg-query --show --showformat '${db:Status-Status}\n' "$name" 2>/dev/null | grep -qx installed && return
    done
    return 1
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

# The same on RHEL and its kin.
dnf_name() {
    case $1 in
    libc6-dev) echo glibc-devel ;;
    pkgconf) echo pkgconf-pkg-config ;;
    libcsv-dev | libcmocka-dev | libomp-dev) echo "${1}el" ;;
    libclang-rt-dev) echo compiler-rt ;;
    lib*-dev) echo "${1#lib}el" ;;
    gnuplot-nox) echo gnuplot ;;
    fonts-dejavu-core) echo dejavu-sans-fonts ;;
    libxml2-utils) echo libxml2 ;;
    locales) echo glibc-locale-source ;;
    g++) echo gcc-c++ ;;
    procps) echo procps-ng ;;
    linux-perf) echo perf ;;
    clang-format | clang-tidy) echo clang-tools-extra ;;
    shellcheck) echo ShellCheck ;;
    *) echo "$1" ;;
    esac
}

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This system has no apt, so install what is missing yourself. On RHEL, with EPEL and CRB (PowerTools) on:"
    printf '  sudo dnf install'
    for package; do
        printf ' %s' "$(dnf_name "${package%%|*}")"
    done
    echo
    exit 0
fi

for package; do
    shift
    is_installed "$package" || set -- "$@" "${package%%|*}"
done
[ $# -gt 0 ] || exit 0

if [ "$(id -u)" -ne 0 ] && ! command -v sudo >/dev/null; then
    echo "Packages are missing and there is no sudo. As root, run: apt-get install $*" >&2
    exit 1
fi

echo "Installing $*"
# One broken source fails the update, though the others may hold all that is needed.
as_root apt-get update -qq || echo "The package lists are not all fresh; trying with those at hand." >&2
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -q --yes --no-install-recommends --no-remove \
    -o DPkg::Lock::Timeout=120 "$@"
