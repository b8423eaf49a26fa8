#!/usr/bin/env bats
# ktopics while brokers come and go.

load ../lib/helpers

# Ends each run's output with its exit status, as one more JSON document.
loop='while :; do ktopics "$@" --json --connect-timeout 5; echo "{\"status\": $?}"; sleep 0.05; done'

runs() {
    grep -c '"status"' "$(stdout_of "$1")"
}

has_run() {
    (($(runs offsets) >= $1 && $(runs describe) >= $2))
}

await_more_runs() {
    wait_until has_run $(($(runs offsets) + 2)) $(($(runs describe) + 2))
}

@test "looped through kills and restarts, it never crashes or invents a number" {
    start_cluster --nodes 3
    ktopics -b "$BROKER" --create -t single --replica-assignment 1,2,3
    ktopics -b "$BROKER" --create -t triple --partitions 3 --replication-factor 3
    for topic in single triple; do
        seq 0 20 | jq '{partition: (. % 3), value: .}' | client produce "$topic"
    done
    spawn offsets bash -c "$loop" - -b "$BROKER" --describe --offsets
    spawn describe bash -c "$loop" - -b "$BROKER" --describe
    await_more_runs
    for how in 'kill 2' 'stop 1'; do
        cluster "${how% *}" "${how#* }"
        await_more_runs
        cluster start
        await_more_runs
    done
    signal STOP offsets describe

    assert_json "$(cat "$(stdout_of offsets)" "$(stdout_of describe)")" \
        'map(.status // empty) | unique == [0, 1]' --slurp
    assert_json "$(<"$(stdout_of offsets)")" '[.[].partitions[]?] | length > 0 and all(
        (.first_offset // 0) == 0 and (.end_offset // 7) == 7 and (.difference == 7) != (.error != null))' --slurp
    assert_json "$(<"$(stdout_of describe)")" '[.[].topics[]? | select(.error == null)] | length > 0 and all(
        .partition_count == 3 and all(.partitions[]; .leader == null or (.leader | IN(1, 2, 3))))' --slurp
}

@test "a signal ends the wait for a broker that has stopped answering" {
    start_cluster
    cluster pause
    spawn waiting ktopics -b "$BROKER" --create -t never --debug
    wait_until has_lines 1 "$(stderr_of waiting)"
    signal INT waiting
    WAIT_SECONDS=5 await waiting 130
    assert_equal "$output" ''
}
