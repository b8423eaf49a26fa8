#!/usr/bin/env bats
# The other tests trust these helpers, so each is shown to work, and each check to be able to fail.

load ../lib/helpers

@test "the independent client stores and dumps exact bytes" {
    topic=$(new_topic 2)
    record='{"partition":1,"offset":0,"timestamp":5,"key":"","value":null,"headers":[{"key":"h","value":"00ff"}]}'
    client produce "$topic" --hex <<<"$record"
    assert_equal "$(client dump "$topic" --hex)" "$record"
}

@test "it commits, aborts and holds open transactions" {
    topic=$(new_topic)
    client produce "$topic" transactions <<<'{"value":"a"} "commit" {"value":"b"} "abort" {"value":"c"}'
    assert_equal "$(client dump "$topic" | jq -j .value)" abc
    assert_equal "$(client dump "$topic" --committed | jq -j .value)" a
}

@test "it commits offsets and deletes records" {
    topic=$(new_topic) group=$(unique group)
    seq 3 | jq '{value: .}' | client produce "$topic"
    client commit "$group" "$topic:0=1"
    client delete-records "$topic" 0=2
    assert_equal "$(client offsets "$group")" "$topic:0=1"
    assert_equal "$(client dump "$topic" | jq -j .value)" 3
}

@test "it notices lost, repeated, reordered and foreign records" {
    topic=$(new_topic)
    seq 2 | jq '{value: .}' | client produce "$topic"
    client verify "$topic" 2
    printf '%s\n' 5 4 4 9 | jq '{value: .}' | client produce "$topic"
    exits 1 client verify "$topic" 5
    assert_equal "$output" "stored=6 lost=1 repeated=1 reordered=1 foreign=1"
}

@test "a spawned process can be interrupted" {
    spawn sleeper bash -c 'echo ready; exec sleep 600'
    wait_until has_lines 1 "$(stdout_of sleeper)"
    signal INT sleeper
    await sleeper 130
    assert_equal "$output" ready
}

@test "a terminal is real, and can be resized" {
    open_terminal 80 24
    resize_terminal 50 10
    type_line 'until stty size | grep 50; do :; done'
    wait_until screen_shows '10 50'
}

@test "parity fails when one byte differs" {
    ktopics() { apache topics "$@" | tr C c; }
    exits 1 parity ktopics --create --topic "$(unique @SIDE@)"
    assert_contains "$output" '-Created topic @SIDE@' '+created topic @SIDE@'
}

@test "a node of a private cluster keeps its data through a restart" {
    start_cluster --property num.partitions=2
    echo '{"partition":1,"value":"kept"}' | client produce kept
    cluster pause
    cluster resume
    cluster stop
    cluster start
    assert_equal "$(client dump kept | jq -r .value)" kept
}
