# Topics, private clusters and broker versions.

# new_topic [PARTITIONS [REPLICAS]] [K=V...]: creates a topic with a unique name, and prints it.
new_topic() {
    local name
    name=$(unique topic)
    client create "$name" "$@" && echo "$name"
}

# start_cluster [OPTION...]: a private cluster, for the file when called in setup_file and else for
# the test. It takes the options of `scripts/broker up`, and points $BROKER at the cluster.
start_cluster() {
    export BROKER CLUSTER
    CLUSTER=$(scratch)/cluster
    BROKER=$("$ROOT/scripts/broker" up "$CLUSTER" "$@")
}

# cluster start|stop|kill|pause|resume|address [NODE...]
cluster() {
    "$ROOT/scripts/broker" "$1" "$CLUSTER" "${@:2}"
}

end_cluster() {
    [[ -d $(scratch)/cluster ]] || return 0
    "$ROOT/scripts/broker" down "$(scratch)/cluster"
}

# free_ports [COUNT]: ports that nothing listens on, one a line.
free_ports() {
    "$ROOT/scripts/broker" ports "${1:-1}"
}

# broker_is_at_least VERSION
broker_is_at_least() {
    printf '%s\n' "$1" "${KAFKA_VERSION:-4.3.1}" | sort --version-sort --check=quiet
}

# needs_kafka VERSION FEATURE: skips the test on a broker that is too old to have FEATURE.
needs_kafka() {
    broker_is_at_least "$1" || skip "Kafka $KAFKA_VERSION lacks $2"
}
