# kgroups and ktopics on three brokers that come and go.

load ../lib/helpers
load ../lib/groups

setup_file() {
    start_cluster --nodes 3
}

# check_answers: asks without end. Each answer is the truth, or null with exit 1. Prints each status.
check_answers() {
    while :; do
        answer '.groups[] | select(.error == null and (.group | startswith("still")))
                | .offsets | length == 6 and all(.current_offset == 40 + .partition
                    and (.log_end_offset == 100 and .lag == 60 - .partition or .lag == null and .error != null))' \
            kgroups --describe --all-groups
        answer '.groups[] | [.lag, .max_lag] | IN([345, 60], [null, null])' kgroups --describe --summary --group still-1
        answer '.groups[] | [.members[].assignment[].partition] | all(. < 6) and length == (unique | length)' kgroups --describe --members --group lively
        answer '.groups[].offsets[] | .new_offset == 100 or .new_offset == null and .error != null' \
            kgroups --reset-offsets --group still-2 --topic steady --to-latest --dry-run
        answer '.error != null or ([.groups[].group | select(startswith("still"))] | length == (unique | length))' kgroups --list
        answer '.partitions[].end_offset | IN(100, null)' ktopics --describe --offsets --topic steady
    done
}

# answer FILTER TOOL FLAG...: all that jq's FILTER yields is true.
answer() {
    local status=0 json
    json=$("${@:2}" -b "$BROKER" --json --connect-timeout 20) || status=$?
    if ((status > 1)) || ! jq --exit-status --slurp "[.[] | $1] | all" <<<"$json" >/dev/null ||
        { ((status == 0)) && [[ $json != '{'* || $json == *'"error":{'* ]]; }; then
        echo "WRONG: exit $status from ${*:2}: $json"
    fi
    echo "$status"
}

more_answers() {
    local so_far
    so_far=$(wc -l <"$(stdout_of asker)")
    wait_until has_lines $((so_far + 12)) "$(stdout_of asker)"
}

is_replicated() {
    prints '' ktopics -b "$BROKER" --describe --under-replicated-partitions
}

@test "no crash and no invented number while brokers restart and members come and go" {
    local n
    ktopics -b "$BROKER" --create --topic steady --partitions 6 --replication-factor 3
    for n in {0..5}; do
        fill steady "$n" 100
        printf 'still-%d,steady,'"$n,$((40 + n))\n" {1..12}
    done >"$(scratch)/commits.csv"
    kgroups -b "$BROKER" --reset-offsets --execute --from-file "$(scratch)/commits.csv" --group=still-{1..12} >/dev/null

    join_group resident lively --topic steady
    spawn visitor bash -c "while :; do timeout 1 kconsume -b $BROKER -t steady -g lively; done"
    spawn watch kgroups -b "$BROKER" --describe --summary --group still-3 --watch 0.2 --json
    spawn asker bash -c "$(declare -f answer check_answers); check_answers"
    more_answers
    for n in 1 2 3; do
        if ((n == 2)); then cluster stop "$n"; else cluster kill "$n"; fi
        more_answers
        cluster start "$n"
        wait_until is_replicated
    done
    more_answers

    not grep --max-count 3 WRONG "$(stdout_of asker)"
    (($(grep -cx 0 "$(stdout_of asker)") >= 48))
    wait_until bash -c "tail -n 1 '$(stdout_of watch)' | jq --exit-status '.groups[0].lag == 345'"
    signal INT watch
    await watch 130
    assert_json "$(jq --slurp '[.[].groups[].lag]' <<<"$output")" 'all(IN(345, null))'
}

@test "with a broker down and no other replica, the rest is shown and a full reset changes nothing" {
    ktopics -b "$BROKER" --create --topic fragile --replica-assignment 1,2,3
    for n in 0 1 2; do fill fragile "$n" 10; done
    commit_at partly fragile 4
    cluster kill 3

    exits 1 kgroups -b "$BROKER" --describe --group partly
    assert_matches "${lines[1]}" 'fragile +0 +4 +10 +6 '
    assert_matches "${lines[2]}" 'fragile +1 +4 +10 +6 '
    assert_matches "${lines[3]}" 'fragile +2 +4 +- +- '
    assert_contains "$stderr" 'The partitions "fragile-2" have no leader'
    assert_equal "$(group_json partly .lag --summary)" null
    exits 1 kgroups -b "$BROKER" --diagnose --group partly --window 0.2
    assert_contains "$output" '[no-members]' 'Not checked: partitions whose offsets are unknown'

    for target in --to-latest --to-earliest --to-current '--to-offset=1' '--by-duration=PT1H'; do
        exits 1 kgroups -b "$BROKER" --reset-offsets --group partly --all-topics "$target" --execute
        assert_equal "$output" ''
        assert_contains "$stderr" LeaderNotAvailableException 'nothing was reset'
    done
    assert_equal "$(client offsets partly | xargs)" 'fragile:0=4 fragile:1=4 fragile:2=4'
    exits 0 kgroups -b "$BROKER" --reset-offsets --group partly --topic fragile:0,1 --to-latest --execute
    assert_equal "$(client offsets partly | xargs)" 'fragile:0=10 fragile:1=10 fragile:2=4'
}

is_watched_again() {
    assert_json "$(tail -n 1 "$(stdout_of watch)")" '[.groups[0].offsets[].lag] == [0, 0, 6]'
}

@test "--watch outlasts the whole cluster, and Ctrl-C ends it while nothing answers" {
    spawn watch kgroups -b "$BROKER" --describe --group partly --watch 0.2 --json --timeout 1000
    wait_until has_lines 1 "$(stdout_of watch)"
    cluster kill 1 2
    wait_until grep -q 'TimeoutException.*Connection refused' "$(stdout_of watch)"
    cluster start
    WAIT_SECONDS=120 wait_until is_watched_again
    cluster kill
    signal INT watch
    WAIT_SECONDS=6 await watch 130
}
