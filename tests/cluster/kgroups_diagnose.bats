# Every fault and every healthy group is staged side by side, so that one window serves them all.
# Group NAME reads the topic of the same name; both are "$P-NAME".
# bats file_tags=alone

load ../lib/helpers
load ../lib/groups

QUICK=(--command-property auto.commit.interval.ms=500)

# stage NAME PARTITIONS [K=V...]: makes the topic and sets $it.
stage() {
    it=$P-$1
    make_topic "$it" "${@:2}"
    GROUP_FLAGS+=(--group "$it")
}

# members COUNT FLAG...: of the group that is being staged.
members() {
    local n
    for ((n = 1; n <= $1; n++)); do
        join_group "${it#"$P"-}$n" "$it" --include "$it(-[a-z])?" "${@:2}"
    done
}

java_member() {
    STDOUT=/dev/null spawn "${it#"$P"-}" apache console-consumer --bootstrap-server "$BROKER" \
        --topic "$it" --group "$it" --from-beginning "$@"
}

# repeatedly NAME PAUSE COMMAND: a load that comes and goes.
repeatedly() {
    spawn "$1" bash -c "while :; do $3; sleep $2; done"
}

stage_standing_faults() {
    stage deserted 2
    fill "$it" 0 30
    commit_at "$it" "$it:0" 5

    stage lost 1
    fill "$it" 0 100
    commit_at "$it" "$it" 10
    client delete-records "$it" 0=90

    stage beyond 2
    fill "$it" 0 10
    fill "$it" 1 10
    client commit "$it" "$it:0=50" "$it:1=10"

    # The log's own clock, and so retention, goes by the newest record of a segment.
    stage expiring 1 retention.ms=3600000
    printf '{"value":"old","timestamp":%d}\n{"value":"new"}\n' $(((EPOCHSECONDS - 3300) * 1000)) |
        client produce "$it"
    commit_at "$it" "$it" 0

    stage markers 1
    printf '%s\n' '{"value":"kept"}' '"commit"' '{"value":"undone"}' '"abort"' |
        client produce "$it" transactions
    commit_at "$it" "$it" 1

    stage held 1
    printf '%s\n' '{"value":"done"}' '"commit"' '{"value":"open"}' | client produce "$it" transactions
    members 1 --isolation-level read_committed "${QUICK[@]}"

    stage stuck 1
    fill "$it" 0 20
    members 1 --delay-ms 600000 "${QUICK[@]}"

    stage moved-on 1
    make_topic "$P-left" 1
    fill "$P-left" 0 10
    commit_at "$it" "$P-left" 2
    members 1

    stage restless 2
    members 1
}

stage_overloads() {
    stage slow 2
    members 1 --delay-ms 100
    feed slow-feed "$it" 60 --round-robin

    stage skewed 3
    members 3 --delay-ms 100 "${QUICK[@]}"
    feed skewed-feed "$it" 60 --partition 1
    feed skewed-trickle "$it" 3 --round-robin

    stage crowded 3
    members 5 --delay-ms 100 "${QUICK[@]}"
    feed crowded-feed "$it" 240 --round-robin

    stage lopsided 1
    make_topic "$it-b" 1
    make_topic "$it-c" 1
    members 2 --delay-ms 100 "${QUICK[@]}"
    feed lopsided-feed "$it" 80
}

stage_healthy_groups() {
    stage idle 3
    fill "$it" 0 10
    members 2 "${QUICK[@]}"

    stage busy 3
    java_member
    feed busy-feed "$it" 300 --round-robin

    stage one-key 3
    members 1
    feed one-key-feed "$it" 100 --partition 0

    stage bursty 2
    members 1
    repeatedly bursty-feed 3 "seq 5000 | kproduce -b $BROKER -t $it --round-robin"

    stage transactional 2
    java_member --isolation-level read_committed
    repeatedly transactional-feed 0.2 "seq 20 | kproduce -b $BROKER -t $it --round-robin --atomic --rate 20"

    stage standby 2
    members 4
    feed standby-feed "$it" 50 --round-robin

    stage catching-up 2
    fill "$it" 0 5000
    fill "$it" 1 5000
    commit_at "$it" "$it" 0
    members 1 --delay-ms 50 "${QUICK[@]}"
}

await_stages() {
    local name members partitions commits
    while read -r name members partitions commits; do
        wait_until is_stable "$P-$name" "$members" "$partitions"
        wait_until has_commits "$P-$name" "$commits"
    done <<'EOF'
held 1 1 1
stuck 1 1 1
moved-on 1 1 1
restless 1 2 0
slow 1 2 2
skewed 3 3 3
crowded 5 3 3
lopsided 2 3 1
idle 2 3 1
busy 1 3 3
one-key 1 3 1
bursty 1 2 2
transactional 1 2 2
standby 4 2 2
catching-up 1 2 2
EOF
    wait_until has_lag "$P-idle" 0
}

setup_file() {
    local it GROUP_FLAGS=()
    P=$(unique dx)
    export P
    stage_healthy_groups
    stage_overloads
    stage_standing_faults
    await_stages

    repeatedly visitor 1 "timeout 2 kconsume -b $BROKER -t $P-restless -g $P-restless"
    spawn text kgroups -b "$BROKER" --diagnose --group "$P-idle" --group "$P-stuck"
    spawn healthy kgroups -b "$BROKER" --diagnose --group "$P-busy"
    spawn all kgroups -b "$BROKER" --diagnose --json "${GROUP_FLAGS[@]}"
    await all 3
    await text 3
    await healthy 0

    local name
    for name in "$BATS_FILE_TMPDIR"/*.spawned; do
        name=$(basename "$name" .spawned)
        [[ $name == stuck1 ]] || kill -- "-$(pid_of "$name")"
    done
}

# of NAME FILTER: what jq's FILTER makes of that group's findings.
of() {
    jq --raw-output --arg name "$P-$1" \
        ".groups[] | select(.group == \$name) | .findings | $2" "$(stdout_of all)"
}

# finding NAME KIND FILTER
finding() {
    of "$1" ".[] | select(.kind == \"$2\") | $3"
}

# assert_problems NAME KINDS: exactly these, with spaces between them.
assert_problems() {
    assert_equal "$(of "$1" 'map(select(.severity == "problem") | .kind) | join(" ")')" "$2" ||
        fail "$(jq --arg name "$P-$1" '.groups[] | select(.group == $name)' "$(stdout_of all)")"
}

@test "healthy groups have no problem" {
    local name
    for name in idle busy one-key bursty transactional standby catching-up; do
        assert_problems "$name" ''
    done
    assert_equal "$(of idle length) $(of busy length) $(of one-key length)" '0 0 0'
}

@test "a healthy group's verdict comes with its numbers" {
    assert_matches "$(<"$(stdout_of healthy)")" \
        "^No problem found in group '$P-busy'."$'\n'"  Stable, 1 member, lag [0-9]+; [0-9]+/s in and [0-9]+/s out over 1"
}

@test "no-members" {
    assert_problems deserted no-members
    assert_contains "$(finding deserted no-members .evidence)" \
        "$P-deserted-0: 25 waiting; the next record is at offset 5 and"
}

@test "idle-members is a note for standbys, and a problem while the lag grows" {
    assert_equal "$(finding standby idle-members .severity)" note
    assert_problems crowded 'falling-behind idle-members'
    assert_contains "$(finding crowded idle-members .summary)" 'Only 3 of the 5 members can ever work'
    exits 0 bash -c "$(finding crowded idle-members '.commands[0]')"
    assert_contains "$(ktopics -b "$BROKER" --describe --topic "$P-crowded")" 'PartitionCount: 5'
}

@test "uneven-assignment" {
    assert_problems lopsided 'falling-behind uneven-assignment'
    assert_matches "$(finding lopsided uneven-assignment .evidence)" \
        'holds 3 partitions, and .* holds 0; the assignor is range'
}

@test "hot-partition" {
    assert_problems skewed 'hot-partition falling-behind'
    assert_equal "$(finding skewed hot-partition '.partitions | map(.partition) | @csv')" 1
    exits 0 bash -c "$(finding skewed hot-partition '.commands[0]')"
    assert_matches "$output" '^ *[0-9]+'
}

@test "stuck-partition names the owner, and its commands print and skip the record" {
    assert_problems stuck stuck-partition
    assert_matches "$(finding stuck stuck-partition .evidence)" \
        'commit 1 did not move in [1-9].*; 19 waiting; the next record is at offset 1 and .* old; owner stuck1-'
    assert_contains "$(finding stuck stuck-partition '.commands[0]')" '--window 60'
    assert_json "$(bash -c "$(finding stuck stuck-partition '.commands[1]')")" '.offset == 1 and .value == "2"'

    signal TERM stuck1
    wait_until prints Empty group_json "$P-stuck" .state
    exits 0 bash -c "$(finding stuck stuck-partition '.commands[2]')"
    assert_equal "$(client offsets "$P-stuck")" "$P-stuck:0=2"
}

@test "falling-behind" {
    assert_problems slow falling-behind
    assert_contains "$(finding slow falling-behind .advice)" 'the group has 1, and up to 2 can work'
}

@test "rebalancing" {
    assert_problems restless rebalancing
}

@test "lost-records tells the lost from the readable, while LAG counts both" {
    assert_problems lost 'lost-records no-members'
    assert_contains "$(finding lost lost-records .evidence)" '80 lost, 10 still readable'
    assert_equal "$(group_json "$P-lost" '.offsets[0].lag')" 90
    exits 0 bash -c "$(finding lost lost-records '.commands[0]')"
    assert_equal "$(client offsets "$P-lost")" "$P-lost:0=90"
}

@test "retention-risk" {
    assert_problems expiring 'no-members retention-risk'
    assert_matches "$(finding expiring retention-risk .evidence)" 'offset 0 and 5[5-9]m.* old; the topic keeps records for 1h'
    exits 0 bash -c "$(finding expiring retention-risk '.commands[0]')"
    assert_contains "$(ktopics -b "$BROKER" --describe --topic "$P-expiring")" retention.ms=7200000
}

@test "commit-beyond-end" {
    assert_problems beyond commit-beyond-end
    assert_contains "$(finding beyond commit-beyond-end .evidence)" 'commit 50, but the log ends at 10'
    exits 0 bash -c "$(finding beyond commit-beyond-end '.commands[0]')"
}

@test "open-transaction" {
    assert_problems held open-transaction
    assert_json "$(bash -c "$(finding held open-transaction '.commands[0]')")" '.value == "open"'
}

@test "marker-lag is only a note, even without members" {
    assert_equal "$(of markers 'map("\(.kind) \(.severity)") | @csv')" '"marker-lag note"'
    assert_contains "$(finding markers marker-lag .evidence)" 'lag 3, and no record to read'
}

@test "abandoned-topic is only a note" {
    assert_equal "$(of moved-on 'map("\(.kind) \(.severity)") | @csv')" '"abandoned-topic note"'
    exits 0 bash -c "$(finding moved-on abandoned-topic '.commands[0]')"
    refute_contains "$(client offsets "$P-moved-on")" "$P-left"
}

@test "the text gives the count, then the groups with a problem, each verdict first" {
    mapfile -t lines <"$(stdout_of text)"
    assert_equal "${lines[0]}" '1 of 2 groups has a problem.'
    assert_matches "${lines[2]}" "^PROBLEM in group '$P-stuck': The group is stuck on 1 partition"
    assert_contains "${lines[*]}" "No problem found in group '$P-idle'."
}

@test "it joins nothing and commits nothing" {
    assert_equal "$(client offsets "$P-deserted")" "$P-deserted:0=5"
    refute_contains "$(kgroups -b "$BROKER" --list)" ktools-admin
}

@test "commands quote an odd group name, and carry the connection but no secret" {
    local group="$P \$(touch made) 'x'"$'\e[31m'
    cd "$(scratch)"
    echo client.id=from-file >'my client.properties'
    commit_at "$group" "$P-deserted:0" 0
    exits 3 kgroups -b "$BROKER" --diagnose --group "$group" --window 0.1 --json \
        --command-config 'my client.properties' --command-property request.timeout.ms=9000 \
        --command-property ssl.key.password=hunter2
    refute_contains "$output$stderr" hunter2
    assert_contains "$stderr" 'may hold a secret'

    command=$(jq --raw-output '.groups[0].findings[0].commands[1]' <<<"$output")
    assert_contains "$command" "--command-config 'my client.properties' --command-property request.timeout.ms=9000"
    exits 0 bash -c "$command"
    assert_equal "$output" "Deletion of requested consumer groups ('$group') was successful."
    [[ ! -e made ]]
}

@test "a group that does not exist fails without waiting for the window" {
    exits 1 kgroups -b "$BROKER" --diagnose --group "$P-absent" --window 86400
    assert_equal "$output" ''
    assert_contains "$stderr" "Consumer group '$P-absent' does not exist"
}

@test "a group whose first commit comes within the window is not cleared of being stuck" {
    topic=$(new_topic) group=$(unique group)
    seq 100 | kproduce -b "$BROKER" -t "$topic"
    spawn newcomer kconsume -b "$BROKER" -t "$topic" -g "$group" --from-beginning --delay-ms 600000 \
        --command-property auto.commit.interval.ms=4000
    wait_until has_lines 1 "$(stdout_of newcomer)"
    exits 0 kgroups -b "$BROKER" --diagnose --group "$group" --window 8
    assert_contains "$output" 'as far as it could be checked' 'whether 1 partition is stuck'
}

@test "records on a partition where a group without members has no commit are not passed over" {
    topic=$(unique topic) group=$(unique group)
    make_topic "$topic" 3
    fill "$topic" 0 5
    commit_at "$group" "$topic:0" 5
    exits 0 kgroups -b "$BROKER" --diagnose --group "$group" --window 1
    refute_contains "$output" checked

    fill "$topic" 2 5
    exits 0 kgroups -b "$BROKER" --diagnose --group "$group" --window 1
    assert_contains "$output" 'as far as it could be checked' '1 partition with records but no commit'
}
