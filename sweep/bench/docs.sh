#!/bin/bash
# How long each simsweep command of the README and the tutorial takes, and each that those suggest.
# shellcheck source=common.bash
source "$(dirname "$0")/common.bash"

make --silent -C "$ROOT" check-docs >times.tsv
while IFS=$'\t' read -r seconds command; do
    [[ $command != simsweep* ]] || row "\`$(tr -s ' ' <<<"$command")\`" "$seconds s" "at most 30 s" "$seconds <= 30"
done <times.tsv
