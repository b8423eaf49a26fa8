#!/usr/bin/env bats
# The coordinator, what a restart reads, and transactions.

load walkthrough

setup() {
    topic=$(new_topic) group=$(unique group)
}

read_two() {
    kconsume --bootstrap-server "$BROKER" --topic "$topic" --from-beginning --max-messages 2 "$@" | xargs
}

@test "the state shows the coordinator and the assignor" {
    member c1
    wait_until prints 1 shares
    assert_matches "$(describe --state)" "$group +127.0.0.1:[0-9]+ +\([0-9]+\) +range +Stable +1"
}

@test "a restart goes on where it stopped" {
    seq 4 | produce
    assert_equal "$(read_two --group "$group")" '1 2'
    assert_equal "$(cells CURRENT-OFFSET,LAG)" '2 2'
    assert_equal "$(read_two --group "$group")" '3 4'
}

@test "without automatic commits a restart reads again" {
    seq 4 | produce
    for _ in first second; do
        assert_equal "$(read_two --group "$group" --consumer-property enable.auto.commit=false)" '1 2'
    done
    assert_equal "$(client offsets "$group")" ''
}

@test "read_committed hides an aborted transaction, and the default shows it" {
    client produce "$topic" transactions <<<'{"value":"aborted"} "abort" {"value":"a"} {"value":"b"} "commit"'
    assert_equal "$(read_two --isolation-level read_committed)" 'a b'
    assert_equal "$(read_two)" 'aborted a'
}
