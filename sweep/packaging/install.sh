#!/bin/sh
# Installs the built project, or removes it. make runs this, and sets BUILD, VERSION, PREFIX and DESTDIR.
# usage: install.sh install|uninstall
#
# A receipt lists each file and folder that was made, so that uninstall removes those and no others,
# whichever version made them.
set -eu
umask 022

# Not every shell expands the tilde in `make install PREFIX=~/.local`.
case $PREFIX in
\~ | \~/*) PREFIX=$HOME${PREFIX#\~} ;;
esac
PREFIX=$(realpath -ms -- "${PREFIX:-/}")
root=$(realpath -ms -- "$DESTDIR$PREFIX")
receipt=$root/lib/simsweep/receipt

make_folder() {
    [ ! -d "$1" ] || return 0
    make_folder "$(dirname "$1")"
    mkdir "$1"
    realpath -s --relative-to="$root" "$1" >>"$made"
}

# put MODE PATH [SOURCE]: installs SOURCE, or else standard input, as PATH under the prefix.
put() {
    make_folder "$(dirname "$root/$2")"
    install -m "$1" "${3:-/dev/stdin}" "$root/$2"
    printf '%s\n' "$2" >>"$made"
}

# put_output PATH COMMAND...
put_output() {
    path=$1
    shift
    text=$("$@")
    printf '%s\n' "$text" | put 644 "$path"
}

# put_sources FOLDER PATH...: copies the files at or below each PATH, but not what using them leaves there.
put_sources() {
    folder=$1
    shift
    for path; do
        [ -e "$path" ] || continue
        find "$path" -mindepth 1 \( -name results -o -name plots \) -prune -o -type f ! -name '*.so' -print |
            sort | while IFS= read -r file; do
            if [ -x "$file" ]; then mode=755; else mode=644; fi
            put "$mode" "$folder/$file" "$file"
        done
    done
}

pkg_config_file() {
    printf 'prefix=%s\n' "$(printf '%s' "$PREFIX" | sed 's/[ #"'\''\\]/\\&/g')"
    sed "s/@VERSION@/$VERSION/" sweep/packaging/simsweep.pc.in
}

ecosim_manual() {
    help=$("$BUILD/ecosim" --help) || return
    printf '%s\n' "$help" | awk -v version="$VERSION" -f sweep/packaging/ecosim_manual.awk
}

put_everything() {
    for program in simsweep ecosim; do
        put 755 "bin/$program" "$BUILD/$program"
    done
    for helper in sweep-supervisor sweep-plugin-host; do
        put 755 "lib/simsweep/$helper" "$BUILD/lib/simsweep/$helper"
    done
    put 644 lib/simsweep/ecosystem.so "$BUILD/lib/simsweep/ecosystem.so"
    for hook in sweep/profile/hooks/*.*; do
        put 644 "lib/simsweep/hooks/${hook##*/}" "$hook"
    done
    put 644 include/simsweep/plugin.h sweep/include/simsweep/plugin.h
    put_output lib/pkgconfig/simsweep.pc pkg_config_file
    put_output share/man/man1/simsweep.1 "$BUILD/simsweep" help --format man
    put_output share/man/man1/ecosim.1 ecosim_manual
    put_output share/bash-completion/completions/simsweep "$BUILD/simsweep" help --format bash
    put 644 share/bash-completion/completions/ecosim sweep/packaging/ecosim_completion.bash
    put_sources share/simsweep configs
    # As in the source tree, so that the links between pages hold.
    put_sources share/doc/simsweep docs plots/reference
    for page in *.md; do
        [ ! -f "$page" ] || put 644 "share/doc/simsweep/$page" "$page"
    done
}

# Newest first, so that a folder is empty by its turn, unless something else now lives in it.
remove_everything() {
    entries=$(tac "$receipt")
    rm "$receipt"
    printf '%s\n' "$entries" | while IFS= read -r entry; do
        path=$(realpath -ms -- "$root/$entry")
        if [ -d "$path" ]; then rmdir --ignore-fail-on-non-empty "$path"; else rm -f "$path"; fi
    done
}

# Even after a failure, so that half an installation can be removed too.
leave_receipt() {
    [ ! -d "$(dirname "$receipt")" ] || install -m 644 "$made" "$receipt"
    rm "$made"
}

if [ "$1" = install ]; then
    [ ! -f "$receipt" ] || remove_everything
    [ -z "$DESTDIR" ] || mkdir -p -- "$DESTDIR"
    made=$(mktemp)
    trap leave_receipt EXIT
    make_folder "$(dirname "$receipt")"
    put_everything
    echo "Installed simsweep in $root"
elif [ -f "$receipt" ]; then
    remove_everything
    echo "Removed simsweep from $root"
else
    echo "'make install' has put nothing in $root. If it was given a PREFIX or DESTDIR, give the same here."
fi
