load ../lib/helpers
load ../lib/groups

setup() {
    T=$(unique t) G=$(unique g)
    make_topic "$T" 2
    fill "$T" 0 400
    fill "$T" 1 100
    commit_at "$G" "$T" 0
    WATCH=(kgroups -b "$BROKER" --describe --group "$G" --watch)
}

# last_says FILTER: jq's FILTER is true of the group in the newest whole line.
last_says() {
    assert_json "$(tail -n 2 "$(stdout_of watch)" | head -n 1)" ".groups[0] | $1"
}

terminal_modes() {
    terminal display-message -p '#{alternate_on} #{cursor_flag} #{wrap_flag}'
}

@test "with --json, a line each time, whose rates and trend follow the group" {
    spawn watch "${WATCH[@]}" 0.1 --json
    wait_until last_says '.trend == "steady" and .in_per_second == 0 and .catch_up_ms == null'

    feed load "$T" 100 --partition 0
    wait_until last_says '.trend == "rising" and .in_per_second > 30 and .in_per_second < 120 and .out_per_second == 0'
    last_says '.offsets | map(.in_per_second > 0) == [true, false]'
    signal KILL load

    join_group member "$G" --topic "$T" --delay-ms 10 --command-property auto.commit.interval.ms=200
    wait_until last_says '.trend == "falling" and .out_per_second > .in_per_second and .catch_up_ms > 0'
    signal INT watch
    await watch 130
    assert_json "$(jq --slurp 'map(.timestamp)' <<<"$output")" '. == sort'
}

@test "in a pipe it appends plain tables, and ends when the reader does" {
    exits 0 bash -c 'set -o pipefail; "$@" | head -n 12' - "${WATCH[@]}" 0.05
    assert_equal "$(grep -c '^GROUP .* LAG  *IN/S  *OUT/S  *TREND  *CATCH-UP' <<<"$output")" 2
    assert_matches "${lines[0]}" '^20..-..-..T..:..:..'
    assert_matches "${lines[2]}" "^$G +\(all\) +- +- +- +500 "
    refute_contains "$output" $'\e' █
}

@test "the other views refresh too" {
    for view in --members --state --summary; do
        exits 0 bash -c '"$@" | head -n 12' - "${WATCH[@]}" 0.05 "$view"
        (($(grep -c ^GROUP <<<"$output") >= 2))
    done
}

@test "a group that goes and comes back is followed" {
    spawn watch "${WATCH[@]}" 0.05 --json
    kgroups -b "$BROKER" --delete --group "$G"
    wait_until last_says '.error.exception == "GroupIdNotFoundException" and .in_per_second == null'
    commit_at "$G" "$T" 50
    wait_until last_says '.error == null and .out_per_second == 0'
}

@test "a terminal gets one steady screen with bars, and is left as it was" {
    open_terminal 140 20
    type_line "echo earlier; stty -g >before; ${WATCH[*]} 0.1"
    wait_until screen_shows CURRENT-OFFSET '500 ██████████' '100 ██ ' steady
    assert_equal "$(screen | grep -c GROUP) $(terminal_modes)" '1 1 0 0'
    refute_contains "$(screen)" earlier

    press C-c
    type_line 'echo "status $?"; stty -g >after'
    wait_until screen_shows earlier 'status 130'
    refute_contains "$(screen)" GROUP
    assert_equal "$(terminal_modes)" '0 1 1'
    wait_until cmp "$(scratch)/before" "$(scratch)/after"
}

@test "a resize redraws at once: a narrow screen drops columns, and a low one counts the rest" {
    open_terminal 140 20
    type_line "${WATCH[*]} 3600"
    wait_until screen_shows CURRENT-OFFSET
    resize_terminal 40 4
    wait_until screen_shows '(2 more lines)'
    assert_matches "$(screen)" $'\nTOPIC +PARTITION LAG TREND\n\\(all\\) +- +500 '
    resize_terminal 140 20
    wait_until screen_shows CURRENT-OFFSET '100 ██ '
}

@test "Ctrl-Z gives the terminal back, and fg takes it again" {
    open_terminal
    type_line "${WATCH[*]} 3600"
    wait_until screen_shows TREND
    press C-z
    wait_until screen_shows Stopped
    assert_equal "$(terminal_modes)" '0 1 1'
    type_line fg
    wait_until screen_shows TREND
    press C-c
    wait_until prints '0 1 1' terminal_modes
}

@test "a name cannot steer the terminal, and a failure shows on the screen" {
    commit_at "$G"$'\e[2J' "$T" 0
    open_terminal 160 20 kgroups -b "$BROKER" --describe --summary --watch --group "$G"$'\e[2J' --group "$G-absent"
    wait_until screen_shows "$G"'\x1b[2J' "Consumer group '$G-absent' does not exist"
}

resident_kb() {
    awk '/^VmRSS/ { print $2 }' "/proc/$(pid_of watch)/status"
}

@test "memory stays flat over a thousand refreshes" {
    # ASan would otherwise hold on to all that is freed.
    ASAN_OPTIONS+=:quarantine_size_mb=1:thread_local_quarantine_size_kb=64 \
        spawn watch "${WATCH[@]}" 0.001 --summary --json
    wait_until has_lines 300 "$(stdout_of watch)"
    local before
    before=$(resident_kb)
    WAIT_SECONDS=200 wait_until has_lines 1300 "$(stdout_of watch)"
    (($(resident_kb) - before < 2048)) || fail "grew from $before to $(resident_kb) kB"
    last_says '.lag == 500 and .oldest_unread_age_ms > 0'
    signal TERM watch
    await watch 143
}
