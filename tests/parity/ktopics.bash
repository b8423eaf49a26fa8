# For comparing descriptions of topics.

topics() {
    ktopics --bootstrap-server "$BROKER" "$@"
}

# Apache prints a topic's settings in hash order, so each becomes a row.
sort_settings() {
    awk -F 'Configs: ' 'NF == 1 { print; next } { n = split($2, part, ","); print $1; while (n) print $1 part[n--] }' "$1" |
        sort
}

parity_described() {
    compare_sides sort_settings ktopics "$@"
}

# assert_same_topics NAME: Apache's tool finds that each side made the same of its own topic.
assert_same_topics() {
    local side
    apache topics --bootstrap-server "$BROKER" --describe --topic "${1/@SIDE@/.*}" >"$(scratch)/both"
    for side in apache ktools; do
        grep "Topic: $side" "$(scratch)/both" | sed -E "s/$side//; s/TopicId: \S+//" >"$(scratch)/$side"
        has_lines 2 "$(scratch)/$side" || return
    done
    diff "$(scratch)/apache" "$(scratch)/ktools"
}
