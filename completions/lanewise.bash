# shellcheck shell=bash
# Completion in bash for a tool of lanewise. It is installed under the name of each.

_lanewise() {
    # Bash cuts "--flag=value" into three words.
    local word words=() typed=${COMP_WORDS[COMP_CWORD]#=}
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ $word == = ]] || words+=("$word")
    done
    mapfile -t COMPREPLY < <("${1/#\~/$HOME}" --complete "${words[@]}" "$typed" 2>/dev/null | cut -f1)
    if [[ ${COMPREPLY[0]:-} == :files ]]; then
        COMPREPLY=()
        compopt -o default 2>/dev/null
    elif [[ ${COMPREPLY[*]: -1} == :files ]]; then
        unset 'COMPREPLY[-1]'
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$typed")
        compopt -o filenames 2>/dev/null
    fi
    return 0
}

complete -F _lanewise "${BASH_SOURCE[0]##*/}"
