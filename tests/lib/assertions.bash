# Checks that say what they saw when they fail.

fail() {
    printf '%s\n' "$@" >&2
    return 1
}

# assert_equal ACTUAL EXPECTED
assert_equal() {
    [[ $1 == "$2" ]] || fail "expected: $2" "  actual: $1"
}

# assert_contains TEXT PART...
assert_contains() {
    local part
    for part in "${@:2}"; do
        [[ $1 == *"$part"* ]] || fail "expected to find: $part" "in: $1" || return
    done
}

# refute_contains TEXT PART...
refute_contains() {
    local part
    for part in "${@:2}"; do
        [[ $1 != *"$part"* ]] || fail "expected not to find: $part" "in: $1" || return
    done
}

# assert_matches TEXT REGEX
assert_matches() {
    [[ $1 =~ $2 ]] || fail "expected a match for: $2" "in: $1"
}

# assert_json TEXT FILTER [JQ_ARGUMENT...]: TEXT is JSON, and jq's FILTER is true of it.
assert_json() {
    if [[ -z $1 ]] || ! jq --exit-status "${@:3}" "$2" <<<"$1" >/dev/null; then
        fail "expected: $2" "of: $1"
    fi
}

# exits STATUS COMMAND...: runs COMMAND, keeping its stdout in $output and its stderr in $stderr.
exits() {
    run --separate-stderr "${@:2}"
    ((status == $1)) ||
        fail "expected exit status $1, not $status, from: ${*:2}" "stdout: $output" "stderr: $stderr"
}

# not COMMAND...: unlike `! COMMAND`, this can fail a test, and can be given to wait_until.
not() {
    ! "$@"
}

# prints TEXT COMMAND...: COMMAND's stdout is TEXT. For wait_until.
prints() {
    assert_equal "$("${@:2}")" "$1"
}

# has_lines COUNT FILE...: the files hold at least COUNT lines between them. For wait_until.
has_lines() {
    local count
    count=$(cat "${@:2}" | wc -l)
    ((count >= $1)) || fail "expected $1 lines, not $count"
}

# wait_until COMMAND...: repeats COMMAND until it succeeds, for up to $WAIT_SECONDS (60).
wait_until() {
    local deadline=$((SECONDS + ${WAIT_SECONDS:-60})) log
    log=$(scratch)/wait_until.$BASHPID
    until "$@" >"$log" 2>&1; do
        ((SECONDS < deadline)) || fail "gave up waiting for: $*" "$(<"$log")" || return
        sleep 0.05
    done
}
