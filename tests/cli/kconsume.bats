# What kconsume refuses before it connects.

load ../lib/helpers

# refuses TEXT ARGUMENT...
refuses() {
    exits 2 kconsume -b "127.0.0.1:$(free_ports)" "${@:2}"
    assert_contains "$stderr" "$1"
    assert_equal "$(wc -l <<<"$stderr")$output" 2
}

@test "a group that commits cannot skip records" {
    for flag in --key=k --grep=x --grep-key=x --grep-header=h=x --tail=1 --since=1h --until=1h; do
        refuses "skip the other records for good" -t t -g g "$flag"
    done
}

@test "flags that contradict each other" {
    refuses "--topic and --include cannot" --topic t --include t
    refuses "--offset needs --partition" -t t --offset 1
    refuses "--partition needs --topic" --include t --partition 1
    refuses "--follow needs --tail" -t t --follow
    refuses "--tail and --from-beginning cannot" -t t --tail 1 --from-beginning
    refuses "is not before --until" -t t --since 1h --until 2h
    refuses "--json prints each record whole" -t t --json --property print.key=true
}

@test "values that make no sense" {
    refuses "looks like seconds" -t t --since 1700000000
    refuses "needs a time, not '2026-02-30'" -t t --until 2026-02-30
    refuses "not a valid regular expression" --include 'a('
    refuses "NAME=REGEX" -t t --grep-header name
    refuses "no token '%x'" -t t --format '%x'
    refuses "the group id is empty" -t t -g ''
}

@test "a mistyped formatter property gets a suggestion, and an unreachable broker its cause" {
    exits 1 kconsume -b "127.0.0.1:$(free_ports)" -t t --connect-timeout 1 --property print.keys=true
    assert_contains "$stderr" "did you mean print.key?" refused
}
