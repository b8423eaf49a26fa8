# --reset-offsets and --delete-offsets. --all-groups sees every group, so the broker is the file's own.

load ../lib/helpers
load ../lib/groups

LONG='a-topic-with-a-name-that-is-long'

# Partition 0 of "t" holds offsets 10 to 29, and offset N is N minutes into 2020. 1 has five; 2 none.
setup_file() {
    start_cluster
    make_topic t 3 retention.ms=-1
    make_topic "$LONG" 1
    for n in {0..29}; do
        echo "{\"partition\":0,\"value\":\"$n\",\"timestamp\":$((1577836800000 + n * 60000))}"
    done | client produce t
    fill t 1 5
    client delete-records t 0=10
    client commit apache t:0=20 t:1=2
    client commit ktools t:0=20 t:1=2
    client commit 'odd, "group"' t:0=12 "$LONG:0=0"
}

setup() {
    CSV=$(scratch)/plan.csv
}

commits_of() {
    group_json "$1" '[.offsets[] | "\(.topic):\(.partition)=\(.current_offset)"] | join(" ")'
}

# Apache prints warnings among the results, and logs others.
plans() {
    MASK='/^$/d;/^Warn: /d;/ WARN /d' parity kgroups --reset-offsets --group @SIDE@ --dry-run "${@:2}"
    assert_equal "$(awk 'NR > 1 { printf "%s%s", gap, $NF; gap = " " }' <<<"$output")" "$1"
}

@test "the table, which is the default and changes nothing" {
    parity kgroups --reset-offsets --group @SIDE@ --topic t --topic "$LONG" --to-earliest
    assert_contains "$stderr" 'No action will be performed as the --execute option is missing.'
    assert_equal "$(commits_of ktools)" 't:0=20 t:1=2'
}

@test "--to-earliest, --to-latest and --to-current" {
    plans '10 0 0' --topic t --to-earliest
    plans '30 5' --all-topics --to-latest
    plans '20 2 0' --topic t --to-current
}

@test "--to-offset stays within the log" {
    plans '15 5 0' --topic t --to-offset 15
    assert_contains "$stderr" 'New offset (15) is higher than latest offset for topic partition t-1. Value will be set to 5'
    plans '10 0' --topic t:1,0 --to-offset -3
    assert_contains "$stderr" 'New offset (-3) is lower than earliest offset for topic partition t-0'
}

@test "--shift-by" {
    plans '22 4' --all-topics --shift-by 2
    plans '15 0' --topic t:0 --topic t:1 --shift-by -5
    parity_error 1 'since there is no current committed offset' \
        kgroups --reset-offsets --group @SIDE@ --topic t --shift-by 1 --execute
    assert_equal "$(commits_of ktools)" 't:0=20 t:1=2'
}

@test "--to-datetime and --by-duration" {
    plans '15 0 0' --topic t --to-datetime 2020-01-01T00:14:00.001
    assert_contains "$stderr" 'Partition 2 from topic t is empty. Falling back to latest known offset.'
    plans 25 --topic t:0 --to-datetime 2020-01-01T02:25:00.000+02:00
    plans '30 0' --all-topics --by-duration PT1H
    plans '10 0' --all-topics --by-duration P10000D
}

@test "a time or a duration that cannot be read" {
    parity_error 2 yesterday kgroups --reset-offsets --group g --topic t --to-datetime Tyesterday
    run_both kgroups --reset-offsets --group g --topic t --by-duration 15m
    assert_contains "$apache_output" 'cannot be parsed to a Duration'
    assert_contains "$stderr" PT15M
    assert_equal "$status" 2
}

@test "--execute, on a group that exists and on a new one" {
    parity kgroups --reset-offsets --group @SIDE@-new --topic t:0,1 --to-latest --execute
    parity kgroups --reset-offsets --group @SIDE@-new --all-topics --shift-by -1 --execute
    assert_equal "$(client offsets ktools-new | xargs)" 't:0=29 t:1=4'
    assert_equal "$(commits_of apache-new)" "$(commits_of ktools-new)"
}

@test "--all-groups and several --group" {
    parity kgroups --reset-offsets --all-groups --all-topics --to-earliest --dry-run
    parity kgroups --reset-offsets --group apache --group 'odd, "group"' --topic t:0 --to-latest --dry-run
}

@test "--all-topics wins over --topic" {
    plans '10 0' --all-topics --topic t:0 --to-earliest
    assert_contains "$stderr" '--topic has no effect'
}

@test "--export quotes as Jackson does" {
    parity kgroups --reset-offsets --group 'odd, "group"' --all-topics --to-current --export --dry-run
    assert_equal "$output" "\"$LONG\",0,0"$'\nt,0,12'

    local flags=() group
    for group in a-b 'a b' a+b 'a#' 'a\b' "a'b" a/b é 😀😀😀😀😀😀😀😀😀😀😀😀 😀😀😀😀😀😀😀😀😀😀😀😀x \
        123456789012345678901234 1234567890123456789012345; do
        flags+=(--group "$group")
    done
    parity kgroups --reset-offsets "${flags[@]}" --topic t:0 --to-latest --export --dry-run
}

@test "--from-file, with and without groups in it" {
    printf 't,0,11\n"t",1,1\nt,1,99\n\n' >"$CSV"
    plans '11 5' --from-file "$CSV"

    printf '%s\n' apache-file,t,0,13 ktools-file,t,0,13 other,t,0,14 >"$CSV"
    parity kgroups --reset-offsets --group @SIDE@-file --from-file "$CSV" --execute
    assert_equal "$(client offsets ktools-file)" t:0=13
    refute_contains "$(kgroups -b "$BROKER" --list)" other
}

@test "each tool reads what the other exports" {
    local both=(--reset-offsets --group apache --group 'odd, "group"' --dry-run)
    apache consumer-groups --bootstrap-server "$BROKER" "${both[@]}" --all-topics --to-current --export >"$CSV"
    parity kgroups "${both[@]}" --from-file "$CSV"
    kgroups -b "$BROKER" "${both[@]}" --all-topics --to-current --export >"$CSV"
    parity kgroups "${both[@]}" --from-file "$CSV"
    assert_matches "$output" 'odd, "group" +t +0 +12'
}

@test "differs: a file that cannot be used exits 1" {
    echo other,t,0,14 >"$CSV"
    parity_error 1 'No reset plan for group @SIDE@ found' kgroups --reset-offsets --group @SIDE@ --from-file "$CSV" --execute
    parity_error 1 absent.csv kgroups --reset-offsets --group g --from-file "$(scratch)/absent.csv" --execute
}

@test "differs: a line without its offset is refused, where Apache takes 0" {
    echo t,1 >"$CSV"
    run_both kgroups --reset-offsets --group @SIDE@ --from-file "$CSV" --dry-run
    assert_matches "$apache_output" '@SIDE@ +t +1 +0'
    assert_contains "$stderr" 'plan.csv, line 1: expected 3 or 4 fields'
    assert_equal "$status" 1
}

@test "differs: a missing topic or partition exits 1" {
    parity_error 1 'The partitions "t-7" do not exist' kgroups --reset-offsets --group @SIDE@ --topic t:0,7 --to-latest --execute
    assert_equal "$apache_status" 0
    parity_error 1 UnknownTopicOrPartitionException kgroups --reset-offsets --group @SIDE@ --topic t --topic absent --to-latest --execute
    assert_equal "$(commits_of ktools)" 't:0=20 t:1=2'
    refute_contains "$(ktopics -b "$BROKER" --list)" absent
}

@test "differs: --all-topics of a missing group exits 1" {
    run_both kgroups --reset-offsets --group absent --all-topics --to-latest --execute
    assert_equal "$apache_status $status $output" '0 1 '
    assert_contains "$stderr" GroupIdNotFoundException
}

@test "differs: a live group exits 1 with no table, and keeps its offsets" {
    commit_at live t:0 12
    join_group member live --topic t --command-property enable.auto.commit=false
    wait_until is_stable live 1 3
    parity_error 1 "Assignments can only be reset if the group 'live' is inactive, but the current state is Stable." \
        kgroups --reset-offsets --group live --topic t --to-latest --execute
    assert_equal "$apache_status" 0
    assert_equal "$(client offsets live)" t:0=12

    run_both kgroups --reset-offsets --group live --group @SIDE@-beside --topic t:0 --to-latest --execute
    assert_equal "$status $(commits_of apache-beside) $(commits_of ktools-beside)" '1 t:0=30 t:0=30'
}

@test "usage errors" {
    local reset=(kgroups --reset-offsets --group g)
    parity_error 2 'Option [reset-offsets] takes one of these options' kgroups --reset-offsets --all-topics --to-latest
    parity_error 2 'One of the reset scopes should be defined: --all-topics, --topic.' "${reset[@]}" --to-latest
    parity_error 2 'requires one of the following scenarios' "${reset[@]}" --topic t
    parity_error 2 to-latest "${reset[@]}" --topic t --to-latest --to-earliest
    parity_error 2 execute "${reset[@]}" --topic t --to-latest --dry-run --execute
    parity_error 2 "Invalid partition 'x' specified in topic arg 't:0,x'" "${reset[@]}" --topic t:0,x --to-latest
    parity_error 2 "Invalid topic arg 't:', expected topic name and partitions" "${reset[@]}" --topic t: --to-latest
    parity_error 2 topic kgroups --delete-offsets --group g
    parity_error 2 group kgroups --delete-offsets --group g --group h --topic t
}

@test "--delete-offsets" {
    for group in {apache,ktools}-trim; do
        commit_at "$group" t 0
        commit_at "$group" "$LONG" 0
    done
    parity_ordered kgroups --delete-offsets --group @SIDE@-trim --topic t:2,0 --topic "$LONG" --execute
    assert_equal "$(client offsets ktools-trim)" t:1=0
    parity_ordered kgroups --delete-offsets --group @SIDE@-trim --topic t
    assert_equal "$(client offsets ktools-trim)" ''
}

# same_rows ARGUMENT...: both print the same table after a failure, and we exit 1.
same_rows() {
    run_both kgroups --delete-offsets "$@"
    assert_equal "$(sed -n '/^TOPIC/,$p' <<<"$output")" "$(sed -n '/^TOPIC/,$p' <<<"$apache_output")"
    refute_contains "$output" 'Request succeeded'
    assert_equal "$apache_status $status" '0 1'
}

@test "differs: a failed --delete-offsets exits 1, with the same table" {
    commit_at reading t:0 12
    join_group member reading --topic t --command-property enable.auto.commit=false
    wait_until is_stable reading 1 3
    same_rows --group reading --topic t:0 --topic "$LONG"
    assert_contains "$stderr" GroupSubscribedToTopicException
    assert_equal "$(client offsets reading)" t:0=12

    same_rows --group absent --topic t:0
    assert_contains "$stderr" GroupIdNotFoundException
    same_rows --group ktools --topic absent --topic t:7
}
