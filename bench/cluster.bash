# The benchmark's brokers, and the topics and groups on them. $broker is the address to use.

apache=("$root/scripts/apache" --stock)
proxies=()

stop_cluster() {
    ((${#proxies[@]} == 0)) || kill "${proxies[@]}"
    proxies=() topic=
    "$root/scripts/broker" down "$dir/cluster"
}

# start_cluster LISTENER PROTOCOL LISTEN_AT ADVERTISE [OPTION...]: with a second listener.
# Deleted topics go before the next run starts. With no delay at all, the broker would poll for them.
start_cluster() {
    stop_cluster
    broker=$("$root/scripts/broker" up "$dir/cluster" --stock --property log.segment.delete.delay.ms=20 \
        --property "listeners=PLAINTEXT://127.0.0.1:@PORT@,CONTROLLER://127.0.0.1:@CONTROLLER_PORT@,$1://$3" \
        --property "advertised.listeners=PLAINTEXT://127.0.0.1:@PORT@,$1://$4" \
        --property "listener.security.protocol.map=PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,$1:$2" "${@:5}")
}

# A broker that has run for a while has compiled its hot code. Until then, compiling takes a core.
warm_up() {
    local round
    input 2000000 100
    for round in 1 2 3 4 5 6; do
        load 6
        kconsume -b "$direct" -t "$topic" -g "warm-$round" --until-end &>/dev/null
    done
    kgroups -b "$direct" --delete --all-groups >/dev/null
}

# One broker, which also speaks TLS at $tls_broker.
start_near() {
    tls_broker=127.0.0.1:$("$root/scripts/broker" ports 1)
    openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=bench -addext subjectAltName=IP:127.0.0.1 \
        -keyout "$dir/key.pem" -out "$dir/ca.pem" 2>/dev/null
    cat "$dir/ca.pem" >>"$dir/key.pem"
    printf '%s\n' security.protocol=ssl "ssl.ca.location=$dir/ca.pem" >"$dir/tls.properties"
    start_cluster SSL SSL "$tls_broker" "$tls_broker" --property ssl.keystore.type=PEM --property "ssl.keystore.location=$dir/key.pem"
    direct=$broker
    warm_up
}

# Three brokers behind a 20 ms round trip.
start_far() {
    local node stem
    stem=$(($("$root/scripts/broker" ports 1) / 10))
    start_cluster FAR PLAINTEXT "127.0.0.1:$stem@NODE@" "127.0.0.2:$stem@NODE@" --nodes 3 --property broker.session.timeout.ms=30000
    for node in 1 2 3; do
        "$root/build/bench/delay" 20 "$stem$node" &
        proxies+=($!)
    done
    direct=$broker broker=127.0.0.2:${stem}1
}

# fresh_topic PARTITIONS: replaces $topic by an empty one whose leaders are ready.
fresh_topic() {
    [[ -z $topic ]] || ktopics -b "$direct" --delete --topic "$topic"
    topic=bench-$SRANDOM
    ktopics -b "$direct" --create --topic "$topic" --partitions "$1" >/dev/null
    kconsume -b "$direct" -t "$topic" --until-end 2>"$dir/stderr" || die "$(<"$dir/stderr")"
}

# commit_from_stdin: takes lines "GROUP,TOPIC,PARTITION,OFFSET".
commit_from_stdin() {
    local flags
    cat >"$dir/commits.csv"
    mapfile -t flags < <(cut -d, -f1 "$dir/commits.csv" | uniq | sed s/^/--group=/)
    kgroups -b "$direct" --reset-offsets --execute --from-file "$dir/commits.csv" "${flags[@]}" >/dev/null
}

# add_groups COUNT: five groups to a topic of 25 partitions, each two records behind on all of them.
add_groups() {
    local number
    for number in $(seq $(($1 / 5))); do
        ktopics -b "$direct" --create --topic "wide-$number" --partitions 25 >/dev/null
        seq 75 | kproduce -b "$direct" -t "wide-$number" --round-robin
    done
    seq "$1" | awk '{ for (p = 0; p < 25; p++) print "group-" $1 ",wide-" int(($1 + 4) / 5) "," p ",1" }' | commit_from_stdin
}

add_names() {
    seq -f name-%g,wide-1,0,1 "$1" | commit_from_stdin
}
