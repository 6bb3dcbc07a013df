# Turns the output of `ecosim --help` into a manual page.
function roff(text) {
    sub(/^ +/, "", text)
    gsub(/-/, "\\-", text)
    return "\\&" text
}

BEGIN {
    print ".TH ECOSIM 1 \"\" \"simsweep " version "\" \"User Commands\""
    print ".SH NAME\necosim \\- run, replay and check the ecosystem that comes with simsweep"
    print ".SH SYNOPSIS"
}

sub(/^(Usage|  or): +/, "") { print roff($0) "\n.br"; next }
!is_past_usage { is_past_usage = 1; print ".SH DESCRIPTION" }
/^$/ { next }
/^[A-Z][a-z ]*:$/ { print ".SH " toupper(substr($0, 1, length($0) - 1)); next }
/^[^ ]/ { print ".PP\n" roff($0); next }
/^  ecosim / { print ".EX\n" roff($0) "\n.EE"; next }
/^       / { print roff($0); next }

# A term and its meaning.
{
    sub(/^ +/, "")
    match($0, /^(-., )?[^ ]+/)
    print ".TP\n.B " roff(substr($0, 1, RLENGTH)) "\n" roff(substr($0, RLENGTH + 1))
}

END { print ".SH SEE ALSO\n.BR simsweep (1)" }
