# What the walk-throughs share. Each test sets $topic and $group.

load ../lib/helpers

# member NAME [OPTION...]: a kconsume in $group, which learns of a rebalance quickly.
member() {
    spawn "$1" kconsume --bootstrap-server "$BROKER" --group "$group" --topic "$topic" \
        --from-beginning --consumer-property "client.id=$1" \
        --consumer-property heartbeat.interval.ms=100 \
        --consumer-property auto.commit.interval.ms=200 "${@:2}"
}

# leave NAME...
leave() {
    local name
    signal TERM "$@"
    for name; do
        await "$name" 143 || return
    done
}

produce() {
    kproduce --bootstrap-server "$BROKER" --topic "$topic" "$@"
}

describe() {
    kgroups --bootstrap-server "$BROKER" --describe --group "$group" "$@" 2>/dev/null
}

# cells TITLE[,TITLE...] [OPTION...]: those columns of the group's description, a row a line.
cells() {
    describe "${@:2}" | awk -v titles="$1" '
        $1 == "GROUP" { for (i = 1; i <= NF; i++) column[$i] = i; next }
        NF {
            n = split(titles, title, ",")
            for (i = 1; i <= n; i++) printf "%s%s", $column[title[i]], i < n ? " " : "\n"
        }'
}

# How many partitions each member holds, most first.
shares() {
    cells '#PARTITIONS' --members | sort -rn | xargs
}

total_lag() {
    cells LAG | awk '{ lag += $1; if ($1 != "-") known = 1 } END { print known ? lag : "-" }'
}

# printed NAME...: everything that those members have printed.
printed() {
    local name
    for name; do
        cat "$(stdout_of "$name")"
    done
}

# have_printed COUNT NAME...
have_printed() {
    assert_equal "$(printed "${@:2}" | wc -l)" "$1"
}
