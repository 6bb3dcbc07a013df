#!/usr/bin/env bats
# report.html as a browser sees it.

load common

# shellcheck disable=SC2016 # the backquotes are the point
NAME='a,"b" `id` <b>'

setup_file() {
    command -v chromium >/dev/null || return 0
    cd "$BATS_FILE_TMPDIR" || return
    cat >awkward.ini <<END
[target]
command = true {foragers} {targets}

[budget]
time = 10s
at = 1000

[production]
foragers = 0.4 * n
targets = 0.6 * n

[sweep $NAME]
n = 10, 100, 1000

[sweep </svg><img src=x onerror=document.write(6*7)>]
n = 10, 100, 1000
foragers = 4

[measure]
repetitions = 2
END
    "$BUILD/simsweep" run awkward.ini --out run >/dev/null 2>&1

    local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
        --disable-component-update --disable-sync --user-data-dir="$PWD/profile")
    if ((EUID == 0)); then
        flags+=(--no-sandbox)
    fi
    timeout 60 chromium "${flags[@]}" --dump-dom "file://$PWD/run/report.html" >dom.html 2>chromium.log 3>&-
}

setup() {
    needs chromium
}

# xmllint's HTML parser knows no HTML5 or SVG tags, and complains of each.
dom() {
    xmllint --html --xpath "$1" "$BATS_FILE_TMPDIR/dom.html" 2>/dev/null
}

@test "the page has the verdict first, then the curves, the tables and the machine" {
    [ "$(dom 'string((//h2)[1])')" = Verdict ]
    [ "$(dom 'string((//h2)[2])')" = Pictures ]
    [ "$(dom 'string((//h2)[last()])')" = Machine ]
    [[ "$(dom 'string(//p[contains(@class, "headline")])')" == "Within budget."* ]]
    [ "$(dom 'count((//table)[2]//tr)')" = 4 ]
}

@test "awkward sweep names stay text on the page" {
    [ "$(dom 'string((//table)[1]//tr[2]/td[1])')" = "$NAME" ]
    [ "$(dom 'string((//h2)[3])')" = "Sweep: $NAME" ]
    [[ "$(dom 'string(//figure[@id="overview"])')" == *"$NAME"* ]]
    [ "$(dom 'count(//b | //img | //script)')" = 0 ]
}

@test "each point on the page has its values on hover" {
    [ "$(dom 'count(//figure[@id="overview"]//circle/title[contains(., "min ")])')" = 6 ]
    [[ "$(dom 'string(//figure[@id="overview"]//circle/title)')" == "$NAME"*"n = 10"*"mean "* ]]
}

@test "the page has the axis warning in its verdict and on its picture" {
    [[ "$(dom 'string((//h2)[2]/preceding::p[@class="warning"])')" == *"foragers is held at 4 but grows as n"* ]]
    [ "$(dom 'count(//figure[@id="overview"]/svg/text[starts-with(., "warning:")])')" = 2 ]
}

@test "the page refers to no other file" {
    [ "$(dom 'count(//*[@src or @href])')" = 0 ]
    [[ "$(dom 'string(//style)')" != *"url("* ]]
}
