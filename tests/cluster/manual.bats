# The examples in the README and the manual, run as written. In a console block, what follows a
# command must be what it prints, where "..." stands for anything.

load ../lib/helpers

setup() {
    start_cluster
    mkdir -p "$XDG_CONFIG_HOME/ktools"
    printf 'default: local\nprofiles:\n  local:\n    bootstrap-servers: %s\n' "$BROKER" \
        >"$XDG_CONFIG_HOME/ktools/profiles.yaml"
    cd "$(scratch)" || return
    ln -s "$KTOOLS_BIN/.." build
}

tidy() {
    sed -E 's/ +$//' <<<"$1" | sed '/./,$!d'
}

# check_example COMMAND EXPECTED
check_example() {
    local actual pattern
    [[ $1 == make\ * || $1 == export\ PATH=* ]] && return # the harness has done that
    actual=$(bash -o pipefail -c "${1//localhost:9092/$BROKER}" 2>&1) || fail "failed: $1" "$actual" || return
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

@test "the README" {
    run_page README.md
}

@test "the recipes" {
    run_page docs/recipes.md
}

@test "the page on ktopics" {
    run_page docs/ktopics.md
}

@test "the page on kconsume" {
    run_page docs/kconsume.md
}

@test "the page on kproduce" {
    run_page docs/kproduce.md
}
