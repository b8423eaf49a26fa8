# A secured broker for one file of tests, and keys that are made for it. Load it after the helpers.
# The plain listener, $BROKER, is for a super user. The working folder holds the keys.

PLAIN_MODULE=org.apache.kafka.common.security.plain.PlainLoginModule
SCRAM_MODULE=org.apache.kafka.common.security.scram.ScramLoginModule
PASSWORD=alice-pw-7c1e
STORE_PASSWORD=store-pw-41d9
KEY_PASSWORD=key-pw-0b57
export PLAIN_MODULE SCRAM_MODULE PASSWORD STORE_PASSWORD KEY_PASSWORD

# jdk PROGRAM [ARGUMENT...]: one of the JDK that the brokers run on.
jdk() {
    "$ROOT/tests/security/jdk" "$@"
}

# certificate NAME ISSUER [EXTENSION]: makes NAME.key and NAME.pem. The issuer may be NAME itself.
certificate() {
    local issuer=()
    [[ $2 == "$1" ]] || issuer=(-CA "$2.pem" -CAkey "$2.key")
    openssl req -x509 -config /dev/null -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -days 2 \
        -subj "/CN=$1" -keyout "$1.key" -out "$1.pem" "${issuer[@]}" \
        -addext "${3:-basicConstraints=critical,CA:true}" 2>/dev/null
}

# Brokers and clients are issued by "middle", which "ca" issued; "stranger" has nothing to do with them.
make_keys() {
    certificate ca ca
    certificate middle ca
    certificate stranger stranger
    certificate broker middle subjectAltName=DNS:localhost,IP:127.0.0.1
    certificate elsewhere middle subjectAltName=DNS:elsewhere.example
    certificate me middle extendedKeyUsage=clientAuth
    certificate outsider stranger extendedKeyUsage=clientAuth
    local name
    for name in broker elsewhere me; do
        cat "$name.pem" middle.pem >"$name-chain.pem"
        cat "$name.key" "$name-chain.pem" >"$name-store.pem"
    done
}

# listener NAME PROTOCOL [SETTING...]: adds one to the next start_secured, and exports its address as
# $NAME. It goes by the name $HOST, and advertises that address or else $ADVERTISED.
listener() {
    local address setting
    address=${HOST:-127.0.0.1}:$(free_ports)
    export "$1=$address"
    listeners+=,$1://127.0.0.1:${address#*:} advertised+=,$1://${ADVERTISED:-$address} protocols+=,$1:$2
    for setting in "${@:3}"; do
        echo "listener.name.${1,,}.$setting"
    done >>listeners.properties
}

# password_listener NAME PROTOCOL: takes alice and bob by PLAIN, and alice by SCRAM.
password_listener() {
    listener "$@" sasl.enabled.mechanisms=PLAIN,SCRAM-SHA-256,SCRAM-SHA-512 \
        "plain.sasl.jaas.config=$PLAIN_MODULE required user_alice=\"$PASSWORD\" user_bob=\"007\" \
            user_kafka=\"kafka\" user_odd=\"a \\\\\"b\\\\\" \\\\\\\\ ;=#\\u00e9\";" \
        "scram-sha-256.sasl.jaas.config=$SCRAM_MODULE required;" \
        "scram-sha-512.sasl.jaas.config=$SCRAM_MODULE required;"
}

# start_secured [OPTION...]: with the options of `scripts/broker up`.
start_secured() {
    start_cluster --properties listeners.properties \
        --property "listeners=PLAINTEXT://127.0.0.1:@PORT@,CONTROLLER://127.0.0.1:@CONTROLLER_PORT@$listeners" \
        --property "advertised.listeners=PLAINTEXT://127.0.0.1:@PORT@$advertised" \
        --property "listener.security.protocol.map=PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT$protocols" \
        --property ssl.keystore.type=PEM --property "ssl.keystore.location=$PWD/broker-store.pem" \
        --property ssl.truststore.type=PEM --property "ssl.truststore.location=$PWD/ca.pem" \
        --format-arg "--add-scram=SCRAM-SHA-256=[name=alice,password=$PASSWORD]" \
        --format-arg "--add-scram=SCRAM-SHA-512=[name=alice,password=$PASSWORD]" "$@"
    ktopics -b "$BROKER" --create --topic welcome >/dev/null
}

setup() {
    cd "$BATS_FILE_TMPDIR" || return
    CONFIG=$(scratch)/client.properties
}

# config LINE...: writes $CONFIG.
config() {
    printf '%s\n' "$@" >"$CONFIG"
}

# profile LINE...: writes the default profile, "p", next to the keys.
profile() {
    export KTOOLS_CONFIG=$BATS_FILE_TMPDIR/profiles.yaml
    { printf 'default: p\nprofiles:\n  p:\n' && printf '    %s\n' "$@"; } >"$KTOOLS_CONFIG"
}

refute_secrets() {
    refute_contains "$output$stderr" "$PASSWORD" "$STORE_PASSWORD" "$KEY_PASSWORD" 'PRIVATE KEY' "$@"
}

# gets_in [ARGUMENT...]: ktopics sees the cluster, has nothing to say, and logs no secret. The
# secrets are absent from the log, and not merely hidden.
gets_in() {
    exits 0 ktopics --list --connect-timeout 30 "$@"
    assert_contains "$output" welcome
    assert_equal "$stderr" ''
    exits 0 ktopics --list --debug "$@"
    assert_contains "$stderr" 'Broker changed state'
    refute_secrets '[hidden]'
}

# both_get_in ADDRESS LINE...: the same file of properties serves Apache's tool and ours.
both_get_in() {
    config "${@:2}"
    exits 0 apache topics --bootstrap-server "$1" --command-config "$CONFIG" --list
    assert_contains "$output" welcome
    gets_in -b "$1" --command-config "$CONFIG"
}

# is_turned_away ADDRESS TEXT...: with $CONFIG, ktopics says each TEXT and does not keep trying.
is_turned_away() {
    exits 1 ktopics -b "$1" --command-config "$CONFIG" --list --connect-timeout 86400
    assert_contains "$stderr" "${@:2}"
    refute_contains "$stderr" 'still trying'
    assert_equal "$output" ''
    refute_secrets
}
