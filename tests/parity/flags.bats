#!/usr/bin/env bats
# Every flag in the help of Apache's four tools is one of ours.

load ../lib/helpers

# The complaint about an unknown flag comes before any other, and before any connection.
assert_accepts_every_flag() {
    local flag flags
    mapfile -t flags < <(apache "$(apache_name "$1")" --help 2>&1 | grep -oE '^--[a-z][a-z.-]*')
    ((${#flags[@]} > 20))
    exits 2 "$1" --no-such-flag
    assert_contains "$stderr" 'not a recognized option'
    for flag in "${flags[@]}"; do
        run --separate-stderr "$1" "$flag=1" --no-such-flag
        refute_contains "$stderr" "$flag is not a recognized option" 'no longer supported'
        assert_matches "$("$1" --help)" "${flag}[[:space:].,]"
    done
}

@test "ktopics" {
    assert_accepts_every_flag ktopics
}

@test "kgroups" {
    assert_accepts_every_flag kgroups
}

@test "kproduce" {
    assert_accepts_every_flag kproduce
}

@test "kconsume" {
    assert_accepts_every_flag kconsume
}
