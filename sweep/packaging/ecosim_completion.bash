# bash completion for ecosim, read from its --help
_ecosim() {
    local word=${COMP_WORDS[COMP_CWORD]} choices=
    if [[ $word == -* ]]; then
        choices=$("$1" --help | sed -nE 's/^  (-., |    )(--[a-z-]+).*/\2/p')
    elif ((COMP_CWORD == 1)); then
        choices=$("$1" --help | sed -nE 's/^(Usage|  or): +ecosim ([a-z]+).*/\2/p')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _ecosim ecosim
