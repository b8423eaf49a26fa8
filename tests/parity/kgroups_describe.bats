# --list, --describe and --delete. They see every group, so the file has a broker of its own.

load ../lib/helpers
load ../lib/groups

LONG='a group with a long name, "quotes" and ünïcödé 😀'

# Apache prints epochs, which librdkafka does not pass on.
STATE_EPOCHS='s/(Stable|Empty)( +)[-0-9]+ +[-0-9]+ +/\1\2EPOCHS /'
MEMBER_EPOCHS='s/ [-0-9]+ +([a-z.:;,0-9-]+ +)[-0-9]+ +([a-z.:;,0-9-]+ *)$/ EPOCH \1EPOCH \2/'

setup_file() {
    start_cluster
    make_topic orders 12
    make_topic orders-of-a-longer-name 1
    fill orders 0 30
    fill orders 10 5
    client commit resting orders:0=10 orders:2=0 orders:10=9 orders-of-a-longer-name:0=0
    client commit "$LONG" orders:0=1

    # These members never commit, so that nothing changes between the two tools' runs.
    local still=(--command-property enable.auto.commit=false)
    client commit classic orders:0=7
    join_group classic1 classic --include 'orders.*' "${still[@]}"
    join_group classic2 classic --include 'orders.*' "${still[@]}"
    join_group fixed static --topic orders-of-a-longer-name "${still[@]}" \
        --command-property group.instance.id=an-instance-with-a-long-id
    join_group loose static --topic orders-of-a-longer-name "${still[@]}"
    apache console-consumer --bootstrap-server "$BROKER" --topic orders --group epochs \
        --from-beginning --max-messages 35 >/dev/null 2>&1
    wait_until is_stable classic 2 13
    wait_until is_stable static 2 1

    broker_is_at_least 4.0.0 || return 0
    still+=(--command-property group.protocol=consumer)
    join_group modern1 modern --topic orders "${still[@]}" --command-property group.instance.id=one
    wait_until is_stable modern 1 12
}

@test "--list" {
    parity kgroups --list
    assert_equal "$output" "$(LC_ALL=C sort <<<"$output")"
    parity kgroups --list --all-groups --timeout 20000
}

@test "--list with --state and --type" {
    parity kgroups --list --state
    parity kgroups --list --type
    parity kgroups --list --state ' stable,EMPTY' --type classic
    parity kgroups --list --type Consumer --state
    parity kgroups --list --state dead,PreparingRebalance,CompletingRebalance,Assigning,Reconciling
}

@test "--list refuses states and types that do not exist" {
    parity_error 2 "Invalid state list 'stable,asleep'" kgroups --list --state stable,asleep
    parity_error 2 "Invalid types list 'share'" kgroups --list --type share
}

@test "offsets of live, resting and static groups, with and without commits" {
    parity kgroups --describe --all-groups
    assert_equal "$(grep . <<<"$stderr")" "$(grep . <<<"$apache_stderr")"
    assert_contains "$stderr" "Consumer group 'resting' has no active members."
    parity kgroups --describe --all-groups --offsets --verbose
    assert_matches "$output" 'epochs +orders +0 +0 +30 +30 +0'
}

@test "several --group, one of them twice" {
    parity_ordered kgroups --describe --group resting --group "$LONG" --group resting --all-topics
}

@test "--members" {
    parity kgroups --describe --all-groups --members
    assert_contains "$output" GROUP-INSTANCE-ID
    parity kgroups --describe --group classic --group static --group resting --members --verbose
}

@test "--state" {
    parity_ordered kgroups --describe --all-groups --state
    parity_ordered kgroups --describe --group classic --group resting --state --verbose
}

@test "differs: a KIP-848 group's epochs are dashes, and all else is the same" {
    needs_kafka 4.0.0 KIP-848
    MASK=$STATE_EPOCHS parity kgroups --describe --group modern --state --verbose
    MASK=$MEMBER_EPOCHS parity kgroups --describe --group modern --members --verbose
    run_both kgroups --describe --group modern --state --verbose
    assert_matches "$apache_output" 'Stable +[0-9]+ +[0-9]+ +1$'
    assert_matches "$output" 'Stable +- +- +1$'
}

@test "differs: rows are sorted by topic and partition, not by member" {
    exits 0 kgroups -b "$BROKER" --describe --group classic
    assert_equal "$(awk 'NR > 2 { printf "%s ", $3 }' <<<"$output")" '0 1 2 3 4 5 6 7 8 9 10 11 0 '
}

@test "differs: a missing group exits 1, and does not hide the others" {
    needs_kafka 4.0.0 'an error for a missing group'
    parity_error 1 'GroupIdNotFoundException: Group absent not found.' kgroups --describe --group absent
    assert_equal "$apache_status" 0
    run_both kgroups --describe --group absent --group resting --state
    refute_contains "$apache_output" COORDINATOR
    assert_matches "$output" 'resting .* Empty'
    assert_equal "$status" 1
}

@test "usage errors" {
    parity_error 2 'Command must include exactly one action' kgroups
    parity_error 2 'Command must include exactly one action' kgroups --list --delete --all-groups
    parity_error 2 'Option [describe] takes one of these options' kgroups --describe
    parity_error 2 'Option [delete] takes one of these options' kgroups --delete
    parity_error 2 'Option [describe] does not take a value for [state]' kgroups --describe --group g --state stable
    parity_error 2 members kgroups --describe --group g --members --state
    parity_error 2 all-groups kgroups --describe --group g --all-groups
    parity_error 2 topic kgroups --describe --group g --topic orders
    parity_error 2 topic kgroups --delete --group g --topic orders
    parity_error 2 group kgroups --list --group g
    parity_error 2 verbose kgroups --list --verbose
    parity_error 2 soon kgroups --list --timeout soon
}

@test "--command-config" {
    echo client.id=from-a-file >"$(scratch)/admin.properties"
    parity kgroups --list --command-config "$(scratch)/admin.properties"
    parity_error 1 absent.properties kgroups --list --command-config "$(scratch)/absent.properties"
}

@test "differs: --timeout against a dead broker exits 1" {
    BROKER=127.0.0.1:$(free_ports) parity_error 1 TimeoutException kgroups --list --timeout 300
    assert_equal "$apache_status" 0
}

@test "--delete" {
    for group in {apache,ktools}-{a,b}; do commit_at "$group" orders:0 1; done
    parity kgroups --delete --group @SIDE@-a
    parity kgroups --delete --group @SIDE@-b --execute
    refute_contains "$(kgroups -b "$BROKER" --list)" apache- ktools-
}

@test "differs: a failed --delete exits 1, and names the failures on stderr" {
    parity_error 1 GroupNotEmptyException kgroups --delete --group classic
    assert_equal "$apache_status" 0
    parity_error 1 "Group 'absent' could not be deleted due to" kgroups --delete --group absent
    assert_contains "$stderr" GroupIdNotFoundException

    for group in {apache,ktools}-c; do commit_at "$group" orders:0 1; done
    run_both kgroups --delete --group @SIDE@-c --group classic
    assert_equal "$output" $'\n'"These consumer groups were deleted successfully: '@SIDE@-c'"
    assert_contains "$apache_output" "$output"
    assert_equal "$status" 1
}

@test "differs: --delete --dry-run is refused, where Apache deletes" {
    for group in {apache,ktools}-d; do commit_at "$group" orders:0 1; done
    run_both kgroups --delete --group @SIDE@-d --dry-run
    assert_equal "$status" 2
    assert_equal "$(kgroups -b "$BROKER" --list | grep -e -d$)" ktools-d
}

@test "--delete --all-groups deletes each group that has no members" {
    exits 1 kgroups -b "$BROKER" --delete --all-groups
    assert_contains "$output" "'$LONG', 'epochs', " "'resting'"
    parity kgroups --list --state empty
    assert_matches "$output" '^GROUP +STATE +$'
}
