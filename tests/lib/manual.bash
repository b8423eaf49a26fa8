# Runs the examples in the README and the manual as written. In a console block, what follows a
# command must be what it prints, where "..." stands for anything. The test file says how a command
# is run, in a function `run_example COMMAND`.

# page_block FILE LANGUAGE: the text of its blocks in that language.
page_block() {
    sed -n "/^\`\`\`$2\$/,/^\`\`\`\$/{//!p}" "$ROOT/$1"
}

tidy() {
    sed -E 's/ +$//' <<<"$1" | sed '/./,$!d'
}

# check_example COMMAND EXPECTED
check_example() {
    local actual pattern
    actual=$(run_example "$1" 2>&1) || fail "failed: $1" "$actual" || return
    pattern=$(tidy "$2" | sed -E 's/[][\\*?()|+@!]/\\&/g; s/\.\.\./*/g')
    # shellcheck disable=SC2053 # it is a pattern
    [[ $(tidy "$actual") == $pattern ]] || fail "from: $1" "expected: $2" "actual: $actual"
    ran=$((ran + 1))
}

# run_page FILE: each command of its console and sh blocks.
run_page() {
    local line block='' command='' expected='' ran=0
    while IFS= read -r -u 5 line; do
        if [[ $command == *[\\\|\&] ]]; then
            command+=$'\n'$line
        elif [[ $line == '```'* || $block == sh || ($block == console && $line == '$ '*) ]]; then
            [[ -z $command ]] || check_example "$command" "$expected" || return
            command='' expected=''
            case $block:$line in
            :'```'*) block=${line#'```'} && block=${block:-text} ;;
            *:'```') block= ;;
            console:*) command=${line#'$ '} ;;
            sh:*) command=$line expected=... ;;
            esac
        elif [[ $block == console ]]; then
            expected+=$line$'\n'
        fi
    done 5<"$ROOT/$1"
    ((ran > 0))
}
