#!/usr/bin/env bats
# The command line that the four tools share. Nothing here reaches a broker.

load ../lib/helpers

tools=(ktopics kgroups kproduce kconsume)

# misuse TEXT ARGUMENT...: ktopics says TEXT in two lines on stderr, and exits 2.
misuse() {
    exits 2 ktopics "${@:2}"
    assert_equal "$output" ''
    assert_contains "$stderr" "$1"
    assert_equal "$(wc -l <<<"$stderr")" 2
}

@test "--help and -h print sections and examples on stdout, whatever else is given" {
    for tool in "${tools[@]}"; do
        exits 0 "$tool" --help
        assert_contains "$output" "Usage: $tool" Connection: Examples:
        assert_equal "$stderr" ''
        assert_equal "$("$tool" --no-such-flag -h)" "$output"
        assert_equal "$(awk '/^Examples/ { exit } length > 100' <<<"$output")" ''
    done
}

@test "--version starts with the version" {
    for tool in "${tools[@]}"; do
        exits 0 "$tool" --version
        assert_matches "$output" '^[0-9]+\.[0-9]+\.[0-9]+ '
    done
}

@test "each man page has every option of the help" {
    for tool in "${tools[@]}"; do
        mapfile -t flags < <("$tool" --help | grep -oE '^  (-., )?--[a-z.-]+' | grep -o -- '--.*')
        ((${#flags[@]} > 20))
        assert_contains "$("$tool" __man | sed 's/\\-/-/g')" ".TH $tool 1" "${flags[@]}"
    done
}

@test "a value follows a space or an equals sign, after one dash or two" {
    for words in '--partitions x' --partitions=x '-partitions x' -partitions=x; do
        read -ra words <<<"$words"
        misuse "--partitions needs a whole number, not 'x'" --create -t t "${words[@]}"
    done
}

@test "a value may look like an option" {
    misuse "not '--help'" --create -t t --partitions --help
}

@test "a mistyped or abbreviated flag gets a suggestion, and a strange one the help" {
    misuse 'Did you mean --describe?' --descibe
    misuse 'Did you mean --bootstrap-server?' --list --bootstrap-servers x
    misuse '--lis is not a recognized option' --lis
    misuse 'Run ktopics --help' --xyzzy-plugh
}

@test "--zookeeper is told what to use instead" {
    for tool in "${tools[@]}"; do
        exits 2 "$tool" --zookeeper zk:2181
        assert_contains "$stderr" --bootstrap-server
    done
}

@test "exactly one action is needed" {
    misuse 'exactly one action: --list, --describe,'
    misuse '--offsets goes with --describe.' --offsets -t t
    misuse 'exactly one action' --create --delete -t t
}

@test "an option is refused with the wrong action, twice, or without its value" {
    misuse 'It goes with --create or --alter.' --list --partitions 3
    misuse '--topic can be given only once' --list -t a --topic b
    misuse '--topic needs a value' --list --topic
    misuse 'Missing required argument --topic' --delete
    misuse 'cannot be specified together' --list --broker-list a:1 --bootstrap-server a:1
}

@test "a number must be whole and in range" {
    for value in 1.5 '' 99999999999999999999; do
        misuse 'needs a whole number' --create -t t --partitions "$value"
    done
    misuse 'between 1 and 100000, not 0' --create -t t --partitions 0
}

@test "a stray word gets a warning that shows no value" {
    exits 2 ktopics --list stray password=hunter2
    assert_contains "$stderr" "stray word 'stray'"
    refute_contains "$stderr" hunter2
}

@test "ktopics refuses what cannot work before it connects" {
    misuse 'cannot be specified together' --create -t t --replica-assignment 1 --partitions 1
    misuse 'cannot be specified together' --create -t t --replica-assignment 1 --replication-factor 1
    misuse 'cannot be specified together' --describe --topics-with-overrides --unavailable-partitions
    misuse 'cannot be specified together' --describe --offsets --at-min-isr-partitions
    misuse 'cannot be specified together' --delete-records -t t --before-offset 1 --before-time 1d
    misuse "'x' in --replica-assignment" --create -t t --replica-assignment 1:x
    misuse 'its own --config' --create -t t --config a=1,b=2
    misuse 'both --config and --delete-config' --alter -t t --config a=1 --delete-config a
    misuse 'Missing required argument --partitions' --alter -t t --replica-assignment 1 --config a=1
    misuse 'needs --before-offset or --before-time' --delete-records -t t
    misuse 'looks like seconds' --delete-records -t t --before-time 1767225600
    misuse 'not a valid regular expression' --delete -t '['
    misuse '--topic-id is empty' --describe --topic-id ''
}

@test "a mangled --dry-run never lets a deletion through" {
    for word in —dry-run –-dry-run dry-run; do
        misuse 'Did you mean --dry-run?' --delete -t t "$word"
    done
    misuse "does not know what to do with '0'" --delete-records -t t 0 --before-offset 5
}
