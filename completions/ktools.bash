# Bash completion for ktopics, kgroups, kproduce and kconsume. The tool itself names the candidates.

# Splits a command line into the caller's `words`, and sets `quote` to the quote left open. It
# expands only ~ and plain variables, so nothing on the line is ever run.
_ktools_split() {
    local line=$1 word='' begun='' char name
    local variable='^[$](\{([A-Za-z_][A-Za-z0-9_]*)\}|([A-Za-z_][A-Za-z0-9_]*))'
    words=() quote=''
    while [[ -n $line ]]; do
        char=${line:0:1}
        if [[ $quote != "'" && $line =~ $variable ]]; then
            name=${BASH_REMATCH[2]}${BASH_REMATCH[3]}
            word+=${!name-} char=${BASH_REMATCH[0]}
        elif [[ $char == \\ && (-z $quote || $quote${line:1:1} == \"[\"\$\`\\]) ]]; then
            word+=${line:1:1} char=${line:0:2}
        elif [[ $char == "$quote" ]]; then
            quote=''
        elif [[ -z $quote && $char == [\"\'] ]]; then
            quote=$char
        elif [[ -z $quote && $char == [[:space:]] ]]; then
            [[ -n $begun ]] && words+=("$word")
            word='' begun='' line=${line:1}
            continue
        elif [[ -z $begun && $line == \~/* ]]; then
            word=$HOME
        else
            word+=$char
        fi
        begun=yes line=${line:${#char}}
    done
    words+=("$word")
}

# Adds text to COMPREPLY so that, inside the open `quote`, the shell reads it back unchanged.
_ktools_reply() {
    local text=$1 char
    case $quote in
    \') text=${text//\'/\'\\\'\'} ;;
    \")
        for char in \\ \" \$ \`; do
            text=${text//"$char"/\\"$char"}
        done
        text=${text//!/\"\\!\"}
        ;;
    *) [[ -z $text ]] || printf -v text %q "$text" ;;
    esac
    # Bash closes the quote only if the reply does not end in one.
    [[ -n $quote && $text == *"$quote" ]] && text+=$quote
    COMPREPLY+=("$text")
}

_ktools() {
    local line=${COMP_LINE:0:COMP_POINT} words quote kept kind candidate
    # Bash replaces only $2, the end of the word after a colon, an equals sign or a quote.
    _ktools_split "${line%"$2"}"
    kept=${words[-1]}
    _ktools_split "$line"
    COMPREPLY=()
    {
        read -r kind
        while IFS= read -r candidate; do
            _ktools_reply "${candidate#"$kept"}"
        done
    } < <("${words[0]}" __complete "${words[@]:1}" </dev/null 2>/dev/null)
    [[ $kind == files ]] && compopt -o default
    [[ ${COMPREPLY[0]-} == *= ]] && compopt -o nospace
    return 0
}

complete -F _ktools ktopics kgroups kproduce kconsume
