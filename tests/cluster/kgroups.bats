# What kgroups has beyond Apache's tool, --watch and --diagnose aside.

load ../lib/helpers
load ../lib/groups

setup() {
    T=$(unique topic) G=$(unique group) CSV=$(scratch)/plan.csv
    make_topic "$T" 3
    fill "$T" 0 30
    fill "$T" 1 10
}

groups() {
    kgroups -b "$BROKER" "$@"
}

commits_of() {
    client offsets "$1" | sed "s/^$T://" | xargs
}

@test "--summary: a negative lag cancels nothing, and the age is the oldest unread record's" {
    local hour_ago=$(((EPOCHSECONDS - 3600) * 1000))
    printf '{"partition":2,"value":"x","timestamp":%d}\n' $((hour_ago - 7200000)) "$hour_ago" | client produce "$T"
    client commit "$G" "$T:0=10" "$T:1=500" "$T:2=1"
    exits 0 groups --describe --summary --group "$G"
    assert_matches "${lines[0]}" '^GROUP +STATE +MEMBERS +IDLE +LAG +MAX-LAG +OLDEST-UNREAD$'
    assert_matches "${lines[1]}" "^$G +Empty +0 +0 +21 +20 +1h"
    assert_json "$(group_json "$G" . --summary)" \
        '.lag == 21 and .max_lag == 20 and (.oldest_unread_age_ms / 600000 | floor) == 6 and .error == null'
}

@test "--summary counts idle members, and has no age when all is read" {
    for n in 1 2 3 4; do
        join_group "member$n" "$G" --topic "$T" --command-property auto.commit.interval.ms=100
    done
    wait_until is_stable "$G" 4 3
    wait_until has_commits "$G" 2
    wait_until has_lag "$G" 0
    assert_json "$(group_json "$G" . --summary)" '.members == 4 and .idle_members == 1 and .oldest_unread_age_ms == null'
}

@test "--summary finds each group's own record, near or far, in batches of any size" {
    local start=$(((EPOCHSECONDS - 50000) * 1000)) offset flags=()
    # Record N is N seconds younger than record 0.
    seq 0 19999 | awk -v start="$start" '{ printf "{\"value\":\"%0200d\",\"partition\":2,\"timestamp\":%.0f}\n", $1, start + $1 * 1000 }' |
        kproduce -b "$BROKER" --topic "$T" --json --keep-timestamps --keep-partitions
    for offset in 00000 00001 00700 09000 19999; do
        commit_at "$G-$offset" "$T:2" "$((10#$offset))"
        flags+=(--group "$G-$offset")
    done
    exits 0 groups --describe --summary --json "${flags[@]}"
    assert_json "$output" '[.groups[].oldest_unread_age_ms] | [(.[0] - .[]) / 1000] == [0, 1, 700, 9000, 19999]'
}

@test "--json for the list and each view, with the error of a missing group inside" {
    commit_at "$G" "$T:0" 10
    join_group member "$G" --topic "$T" --command-property enable.auto.commit=false \
        --command-property group.instance.id=one
    wait_until is_stable "$G" 1 3

    assert_json "$(groups --list --json)" 'any(.groups[]; . == {group: $g, type: "Classic", state: "Stable"})' --arg g "$G"
    assert_json "$(group_json "$G" .offsets)" '
        map([.partition, .current_offset, .log_end_offset, .lag]) == [[0, 10, 30, 20], [1, null, 10, null], [2, null, 0, null]]
        and all(.client_id == "member" and .error == null)'
    assert_json "$(group_json "$G" '.members[0]' --members)" \
        '.group_instance_id == "one" and .partitions == 3 and .assignment[2] == {topic: $t, partition: 2}' --arg t "$T"
    assert_json "$(group_json "$G" . --state)" \
        '.state == "Stable" and .assignment_strategy == "range" and .members == 1 and .coordinator_id == 1'

    for view in --offsets --members --state --summary; do
        exits 1 groups --describe --json --group "$G" --group "$G-absent" "$view"
        assert_json "$output" '.groups | map(.error.exception) == [null, "GroupIdNotFoundException"] and (map(keys) | .[0] == .[1])'
    done
}

@test "--json for a reset, for deleting offsets and for deleting groups" {
    commit_at "$G" "$T:0" 10
    exits 0 groups --reset-offsets --json --group "$G" --topic "$T:0,1" --to-latest --dry-run
    assert_json "$output" '.groups[0].offsets | map([.old_offset, .new_offset, .committed]) == [[10, 30, false], [null, 10, false]]'
    exits 1 groups --reset-offsets --json --group "$G" --topic "$T:0,9" --to-latest --execute
    assert_json "$output" '.groups[0].offsets | map([.committed, .error.exception]) == [[false, null], [false, "UnknownTopicOrPartitionException"]]'
    exits 0 groups --reset-offsets --json --group "$G" --topic "$T:0,1" --to-latest --execute
    assert_json "$output" '.groups[0].offsets | all(.committed)'

    exits 1 groups --delete-offsets --json --group "$G" --topic "$T:0,9"
    assert_json "$output" '.groups[0].offsets | map(.deleted) == [true, false] and .[1].error != null'
    exits 1 groups --delete --json --group "$G" --group "$G-absent"
    assert_json "$output" '.groups | map([.deleted, .error.exception]) == [[true, null], [false, "GroupIdNotFoundException"]]'
}

@test "--to-group copies all the commits, or those of --topic, even from a live group" {
    client commit "$G" "$T:0=12" "$T:1=7"
    join_group member "$G" --topic "$T" --command-property enable.auto.commit=false
    wait_until is_stable "$G" 1 3
    exits 0 groups --reset-offsets --group "$G-all" --to-group "$G" --execute
    assert_equal "$(commits_of "$G-all")" '0=12 1=7'

    commit_at "$G-some" "$T" 0
    exits 0 groups --reset-offsets --group "$G-some" --to-group "$G" --topic "$T:1,2" --execute
    assert_contains "$stderr" "has no commit on $T-2, so that is left as it is"
    assert_equal "$(commits_of "$G-some")" '0=0 1=7 2=0'
}

@test "--to-group refuses a source that is missing, or is the group itself" {
    exits 1 groups --reset-offsets --group "$G" --to-group "$G-absent" --execute
    assert_contains "$stderr" GroupIdNotFoundException
    exits 2 groups --reset-offsets --group "$G" --to-group "$G" --execute
    refute_contains "$(groups --list)" "$G"
}

@test "--from-file takes a file as spreadsheets and editors save it" {
    local text
    for text in '@,0,5\n@,1,6' '\xef\xbb\xbf@,0,5\r\n@,1,6\r\n\r\n' '@,0,5\r@,1,6\r' '@;0;5\n"@";1;6\n' \
        '@\t0\t5\n@\t1\t6\n' 'Topic,Partition,Offset\n\n @ , 0 ,\t5 \n"@","1","6",,\n,,\n'; do
        printf '%b' "${text//@/$T}" >"$CSV"
        exits 0 groups --reset-offsets --group "$G" --from-file "$CSV" --export --dry-run
        assert_equal "$output" "$T,0,5"$'\n'"$T,1,6"
    done
}

@test "--from-file names the line and the cause, and changes nothing" {
    local reset=(groups --reset-offsets --group "$G" --from-file "$CSV" --execute)
    printf '%s,0,5\n%s;1;6\n' "$T" "$T" >"$CSV"
    exits 1 "${reset[@]}"
    assert_contains "$stderr" 'plan.csv, line 2: expected 3 or 4 fields, but found 1'
    printf '%s,0,1.23E+11\n' "$T" >"$CSV"
    exits 1 "${reset[@]}"
    assert_contains "$stderr" "line 1: the offset must be a whole number from 0 up, not '1.23E+11'"
    echo "$T,0,5" | iconv -t UTF-16 >"$CSV"
    exits 1 "${reset[@]}"
    assert_contains "$stderr" UTF-16
    : >"$CSV"
    exits 1 "${reset[@]}"
    assert_contains "$stderr" 'holds no offsets'
    exits 1 groups --reset-offsets --group "$G" --from-file /dev/zero --execute
    refute_contains "$(groups --list)" "$G"
}

@test "a member that still holds a deleted topic hides no other row" {
    make_topic "$T-doomed" 1
    join_group member "$G" --include "$T.*" --command-property enable.auto.commit=false
    wait_until is_stable "$G" 1 4
    signal STOP member
    ktopics -b "$BROKER" --delete --topic "$T-doomed"
    exits 1 groups --describe --all-groups
    assert_matches "$output" "$G +$T +0 +- +30 "
    assert_matches "$output" "$G +$T-doomed +0 +- +- +- "
    assert_contains "$stderr" "$T-doomed-0" 'do not exist'
    refute_contains "$(ktopics -b "$BROKER" --list)" "$T-doomed"
}

@test "a classic group in a rebalance says so, and cannot be reset" {
    join_group first "$G" --topic "$T"
    wait_until is_stable "$G" 1 3
    signal STOP first
    join_group second "$G" --topic "$T"
    wait_until prints PreparingRebalance group_json "$G" .state
    exits 0 groups --describe --group "$G" --members
    assert_contains "$stderr" "Warning: Consumer group '$G' is rebalancing."
    assert_equal "$(group_json "$G" .idle_members --summary)" null
    exits 1 groups --reset-offsets --group "$G" --topic "$T" --to-latest --execute
}

@test "a KIP-848 group in a rebalance is active" {
    needs_kafka 4.0.0 KIP-848
    join_group first "$G" --topic "$T" --command-property group.protocol=consumer
    wait_until is_stable "$G" 1 3
    signal STOP first
    join_group second "$G" --topic "$T" --command-property group.protocol=consumer
    wait_until prints Assigning/Reconciling group_json "$G" .state
    assert_contains "$(groups --list --state reconciling)" "$G"
    exits 1 groups --reset-offsets --group "$G" --topic "$T" --to-latest --execute
    assert_contains "$stderr" 'is inactive, but the current state is Assigning/Reconciling'
}

@test "a read-only profile may look and plan, and change nothing" {
    commit_at "$G" "$T:0" 10
    export KTOOLS_CONFIG=$BATS_TEST_TMPDIR/profiles.yaml
    printf 'default: p\nprofiles:\n  p: {bootstrap-servers: "%s", read-only: true}\n' "$BROKER" >"$KTOOLS_CONFIG"
    exits 0 kgroups --reset-offsets --group "$G" --all-topics --to-latest --dry-run
    exits 3 kgroups --diagnose --group "$G" --window 0.1
    assert_contains "$output" "kgroups --profile p --describe --group $G"
    for change in '--reset-offsets --all-topics --to-latest --execute' "--delete-offsets --topic $T" --delete; do
        # shellcheck disable=SC2086 # several words
        exits 1 kgroups --group "$G" $change
        assert_contains "$stderr" read-only
    done
    assert_equal "$(commits_of "$G")" 0=10
}

@test "seconds that cannot be read are a usage error" {
    for seconds in 0 0.0001 1e3 5m 1H1 abc 86401; do
        exits 2 groups --describe --group "$G" --watch "$seconds"
        exits 2 groups --diagnose --group "$G" --window "$seconds"
        assert_contains "$stderr" "--window needs seconds from 0.001 to 86400, not '$seconds'"
    done
}
