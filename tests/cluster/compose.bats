#!/usr/bin/env bats
# compose.yaml's settings, on the same jars that its image holds.

load ../lib/helpers

# The image turns KAFKA_NODE_ID into node.id. The ports are moved to free ones, on loopback.
compose_properties() {
    awk -v port="$1" -v controller_port="$2" '$1 ~ /^KAFKA_/ {
        key = tolower(substr($1, 7, length($1) - 7))
        gsub(/_/, ".", key)
        sub(/0\.0\.0\.0/, "127.0.0.1", $2)
        gsub(/:9092/, ":" port, $2)
        gsub(/:9093/, ":" controller_port, $2)
        print key "=" $2
    }' "$ROOT/compose.yaml"
}

@test "a broker with only those settings is healthy, and serves groups and transactions" {
    start_cluster
    cluster stop
    {
        compose_properties "${BROKER#*:}" "$(free_ports)"
        echo "log.dirs=$CLUSTER/1/data"
    } >"$CLUSTER/1/server.properties"
    cluster start

    apache broker-api-versions --bootstrap-server "$BROKER"
    client produce orders transactions <<<'{"value":"one"} "commit"'
    client commit billing orders:0=1
    assert_equal "$(client offsets billing)" orders:0=1
}
