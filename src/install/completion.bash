# Completion for bitgrid. It needs bash 4.3, and works with or without the bash-completion package.
# shellcheck shell=bash disable=SC2154
#
# The build writes the two lists and `_bitgrid_look_up COMMAND`, which sets the caller's `operands`
# as --help shows them, and its `options` to the value that each option takes.

# GENERATED PART

# Offers those of its arguments that start with what has been typed.
_bitgrid_offer() {
    local word
    for word; do
        [[ $word != "$typed"* ]] || COMPREPLY+=("$word")
    done
}

_bitgrid_offer_files() {
    # Readline then quotes blanks, and puts a slash after a folder.
    compopt -o filenames 2>/dev/null
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$typed")
}

# $1 is what --help calls the value.
_bitgrid_offer_values() {
    local choices
    case $1 in
    *'|'*) IFS='|' read -ra choices <<<"$1" && _bitgrid_offer "${choices[@]}" ;;
    PATTERN | IN) _bitgrid_offer "${_bitgrid_patterns[@]}" && _bitgrid_offer_files ;;
    FILE | RULES | DIR | OUT | PART | POSITION) _bitgrid_offer_files ;;
    esac
}

# $1 is empty, or the first word of a command and a blank.
_bitgrid_offer_commands() {
    local name
    for name in "${_bitgrid_commands[@]}"; do
        [[ $name == "$1"* ]] || continue
        name=${name#"$1"}
        [[ " ${COMPREPLY[*]-} " == *" ${name%% *} "* ]] || _bitgrid_offer "${name%% *}"
    done
    [[ $typed != -* ]] || _bitgrid_offer --help
    [[ $typed != -* || $1 ]] || _bitgrid_offer --version
}

# Sets `words` to the arguments up to the cursor. Bash has cut them at each = and :, as in
# --rule=B3/S23:T64,64.
_bitgrid_join_words() {
    local word before=
    for word in "${COMP_WORDS[@]:1:COMP_CWORD}"; do
        if [[ ${#words[@]} -gt 0 && ($word == [=:] || $before == [=:]) ]]; then
            words[-1]+=$word
        else
            words+=("$word")
        fi
        before=$word
    done
}

# Its arguments are the words between the command and the one at the cursor. Sets `value` to the
# name of what comes next: an option's value, or else an operand.
_bitgrid_find_value() {
    local word names count=0
    for word; do
        if [[ $value ]]; then
            value=
        elif [[ $word == -?* ]]; then
            value=${options[$word]-}
        elif [[ $word == *[\<\>] ]]; then
            value=FILE
        else
            count=$((count + 1))
        fi
    done
    [[ ! $value && $typed != -* ]] || return 0
    read -ra names <<<"${operands//[^[:upper:] ]/}"
    [[ $operands != *...* || $count -lt ${#names[@]} ]] || count=-1
    value=${names[count]-}
}

_bitgrid_offer_arguments() {
    local value='' name
    if [[ ${words[-1]} == --*=* ]]; then
        _bitgrid_offer_values "${options[${words[-1]%%=*}]-}"
        return
    fi
    _bitgrid_find_value "$@"
    if [[ $value ]]; then
        _bitgrid_offer_values "$value"
        return
    fi
    for name in "${!options[@]}"; do
        [[ $name != --* ]] || _bitgrid_offer "$name"
    done
}

_bitgrid() {
    local typed=${2-${COMP_WORDS[COMP_CWORD]}} words=() operands
    local -A options
    COMPREPLY=()
    _bitgrid_join_words
    local count=$((${#words[@]} - 1))
    if [[ $count -eq 0 ]]; then
        _bitgrid_offer_commands ''
    elif _bitgrid_look_up "${words[0]}"; then
        _bitgrid_offer_arguments "${words[@]:1:count-1}"
    elif [[ $count -eq 1 ]]; then
        _bitgrid_offer_commands "${words[0]} "
    elif _bitgrid_look_up "${words[0]} ${words[1]}"; then
        _bitgrid_offer_arguments "${words[@]:2:count-2}"
    fi
    return 0
}

complete -F _bitgrid bitgrid bitgrid-mpi
