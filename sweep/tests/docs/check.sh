#!/bin/bash
# check.sh PREFIX PAGE...: runs the commands of each page, and those that their output suggests, with the simsweep
# that is installed under PREFIX. It prints each one's seconds, a tab and the command, and fails if any ends wrongly.
#
# A command is a line of an sh block, or one after "$ " in a console block. It must exit 0, unless it ends in
# "# exits N". Each page starts in a new folder that holds only the installed configs/.
set -euo pipefail
export LC_ALL=C.UTF-8

source_tree=$(cd "$(dirname "$0")/../../.." && pwd)
prefix=$(realpath "$1")
timeout_s=${DOCS_TIMEOUT:-300}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
failed=0

commands_in() {
    awk '/^```/ { block = block ? "" : $0; next }
         block == "```sh" && /^[^#]/ || block == "```console" && sub(/^\$ /, "") {
             while (/\\$/ && (getline rest) > 0) $0 = substr($0, 1, length - 1) rest
             print
         }' "$1"
}

# A suggestion ends its line, and follows a colon, an indent or make's path to the program. One that has a word
# such as DIR or FILE.ini is a form to fill in.
suggestions_in() {
    sed -nE 's#^(.*: | +|[^ ]*/)(simsweep [a-z]+ .*)#\2#p' "$1" | grep -vE ' (DIR|FILE|LESSON|CONFIG)\b' || true
}

# Building, testing and installing are other checks' work, so make only says what it would do.
as_script() {
    if [[ $1 =~ ^(sudo )?make\ (.*) ]]; then
        printf 'make -C %q --dry-run %s' "$source_tree" "${BASH_REMATCH[2]}"
    else
        printf '%s' "$1"
    fi
}

# try COMMAND STATUS: runs it in the folder where the last one ended.
try() {
    local start=$EPOCHREALTIME status=0
    # shellcheck disable=SC2016 # for the inner shell
    env -C "$(<"$work/folder")" -u MAKEFLAGS -u GITHUB_ACTIONS HOME="$home" PATH="$prefix/bin:$PATH" \
        GIT_{AUTHOR,COMMITTER}_NAME=reader GIT_{AUTHOR,COMMITTER}_EMAIL=reader@example.org \
        timeout --kill-after 10 "$timeout_s" bash -c 'trap "pwd >\"\$0\"" EXIT; eval "$1"' "$work/folder" \
        "$(as_script "$1")" </dev/null >"$work/output" 2>&1 || status=$?
    printf '%s\t%s\n' "$(awk "BEGIN { printf \"%.1f\", $EPOCHREALTIME - $start }")" "$1"
    ((status == $2)) && return
    failed=1
    printf '%s: exited %d, not %d: %s\n' "$page" "$status" "$2" "$1" >&2
    tail -n 20 "$work/output" | sed 's/^/    /' >&2
}

# follow COMMAND STATUS: tries it, and then each suggestion that is new. A suggested gate repeats the verdict.
follow() {
    local suggestions suggestion
    known[$1]=1
    try "$1" "$2"
    mapfile -t suggestions < <(suggestions_in "$work/output")
    for suggestion in "${suggestions[@]}"; do
        [[ ! ${known[$suggestion]:-} ]] || continue
        if [[ $suggestion == "simsweep gate "* ]]; then follow "$suggestion" "$2"; else follow "$suggestion" 0; fi
    done
}

without_comment() {
    sed -E 's/ +# .*//' <<<"$1"
}

check_page() {
    local lines line status home
    local -A known=()
    mapfile -t lines < <(commands_in "$page")
    ((${#lines[@]} > 0)) || { echo "$page: found no commands" >&2 && exit 1; }
    home=$(mktemp -d -p "$work")
    cp -r "$prefix/share/simsweep/configs" "$home"
    echo "$home" >"$work/folder"
    for line in "${lines[@]}"; do known[$(without_comment "$line")]=1; done
    for line in "${lines[@]}"; do
        status=0
        [[ ! $line =~ \ #\ .*exits\ ([0-9]+)$ ]] || status=${BASH_REMATCH[1]}
        follow "$(without_comment "$line")" "$status"
    done
}

for page in "${@:2}"; do check_page; done
exit "$failed"
