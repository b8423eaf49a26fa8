# Numbered records at replication factor 3, while brokers die, restart and gain partitions.

load ../lib/helpers
load ../lib/producing

SHORT=200000
FULL=1000000

setup_file() {
    start_cluster --nodes 3
}

in_sync() {
    assert_equal "$(ktopics -b "$BROKER" --describe -t "$topic" | grep -c 'Isr: [0-9],[0-9],[0-9]')" "$1"
}

# start_load COUNT ARGUMENT...: node 1 leads three partitions, and node 2 is next in line.
start_load() {
    total=$1 fed=0 topic=$(unique faults)
    ktopics -b "$BROKER" --create -t "$topic" --replica-assignment 1:2:3,1:2:3,1:2:3 \
        --config min.insync.replicas=2
    seq "$total" | sed 's/.*/&:&/' >input
    rm -f feed && mkfifo feed
    spawn load kproduce -b "$BROKER" -t "$topic" "${KEYED[@]}" "${@:2}" feed
    exec {feed}<>feed
    feed_to 10
    wait_until has_records "$fed"
}

# feed_to PERCENT: gives kproduce the input up to there, in the background.
feed_to() {
    ! is_running feeder || await feeder 0
    STDOUT=feed spawn feeder sed -n "$((fed + 1)),$((total * $1 / 100))p" input
    fed=$((total * $1 / 100))
}

finish_load() {
    feed_to 100
    await feeder 0
    stop_feeding
    await load 0
}

log_size() {
    cat "$CLUSTER/$1/data/$topic"-*/*.log | wc -c
}

# Node 2 has batches that cannot be acknowledged while node 3 is paused.
has_unacknowledged() {
    (($(log_size 2) > $(log_size 3)))
}

kill_leader_with_follower_paused() {
    start_load "$@"
    cluster pause 3
    feed_to 90
    wait_until has_unacknowledged
    cluster kill 1
    cluster resume 3
    finish_load
    cluster start 1
    wait_until in_sync 3
}

restart_in_turn() {
    start_load "$1" --rate $(($1 / 10))
    for node in 1 2 3; do
        feed_to $((10 + 29 * node))
        cluster stop "$node"
        cluster start "$node"
        wait_until in_sync 3
    done
    finish_load
    client verify "$topic" "$1"
}

add_partitions() {
    start_load "$1" --rate $(($1 / 5)) --metadata-expiry-ms 200
    feed_to 60
    ktopics -b "$BROKER" --alter -t "$topic" --partitions 6
    finish_load
    client verify "$topic" "$1"
    assert_json "$(client dump "$topic" | tail -1)" '.partition == 5'
}

# The log has every line that the account calls delivered, and no more besides than it calls unknown.
kill_all() {
    start_load "$1" --failed-to rest --command-property delivery.timeout.ms=6000
    cluster pause 3
    feed_to 90
    wait_until has_unacknowledged
    cluster kill
    await load 1
    read_account
    assert_contains "$stderr" TimeoutException
    ((delivered >= $1 / 10 && unknown > 0))
    assert_equal "$((delivered + failed + unknown)) $((failed + unknown))" "$skip $(wc -l <rest)"

    cluster start
    wait_until in_sync 3
    stored .value | sort >logged
    cut -d: -f1 rest | sort >kept
    assert_equal "$(sort -u logged kept | sort -n)" "$(seq "$skip")"
    (($(comm -12 logged kept | wc -l) <= unknown))
    assert_equal "$(uniq -d logged)" ''
}

@test "a leader that is killed while a follower is paused costs no record and repeats none" {
    kill_leader_with_follower_paused "$SHORT"
    client verify "$topic" "$SHORT"
}

@test "the same fault repeats records when idempotence is off" {
    kill_leader_with_follower_paused "$SHORT" --command-property enable.idempotence=false
    exits 1 client verify "$topic" "$SHORT"
    assert_matches "$output" 'lost=0 repeated=[1-9]'
}

@test "with all brokers killed, the account matches the log" {
    kill_all "$SHORT"
}

@test "a signal ends a load whose brokers do not answer, with the account" {
    start_load 1000
    cluster pause
    feed_to 50
    await feeder 0
    wait_until not read -r -t 0 -u "$feed"
    signal INT load
    await load 130
    cluster resume
    read_account
    assert_equal "$delivered $((failed + unknown)) $skip" '100 400 100'
    ((unknown > 0))
}

# bats test_tags=slow
@test "a million records survive a killed leader, and would not without idempotence" {
    kill_leader_with_follower_paused "$FULL"
    client verify "$topic" "$FULL"
    kill_leader_with_follower_paused "$FULL" --command-property enable.idempotence=false
    exits 1 client verify "$topic" "$FULL"
    assert_matches "$output" 'lost=0 repeated=[1-9]'
}

# bats test_tags=slow
@test "a million records survive a rolling restart" {
    restart_in_turn "$FULL"
}

# bats test_tags=slow
@test "a million records survive partitions being added" {
    add_partitions "$FULL"
}

# bats test_tags=slow
@test "with all brokers killed, the account of a million records matches the log" {
    kill_all "$FULL"
}
