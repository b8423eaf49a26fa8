# Client properties that are accepted, remarked on or refused. Nothing listens at the address.

load ../lib/helpers

PLAIN='org.apache.kafka.common.security.plain.PlainLoginModule required'

setup() {
    cd "$(scratch)" || return
    NOBODY=127.0.0.1:$(free_ports)
}

# remarks LINE...: what ktopics has to say about a file, before it fails to connect.
remarks() {
    printf '%s\n' "$@" >file
    exits 1 ktopics -b "$NOBODY" --command-config file --check-connection
    assert_contains "$stderr" 'Connection refused'
    stderr=$(head -n -2 <<<"$stderr")
}

# refuses TOOL TEXT LINE...
refuses() {
    local action=(-t topic)
    [[ $1 == ktopics ]] && action=(--list)
    printf '%s\n' "${@:3}" >file
    exits 1 "$1" -b "$NOBODY" --command-config file --connect-timeout 1 "${action[@]}" </dev/null
    assert_contains "$stderr" "$2"
    refute_contains "$stderr" hunter2 'Connection refused'
}

@test "a file as people save it loads" {
    printf '\357\273\277bootstrap.servers\t=  %s \t\r\n\r\n# note\r\n! note\r\n  request.timeout.ms: 9000 \r\n' \
        "$NOBODY" >file
    exits 1 ktopics --command-config file --check-connection
    assert_matches "$stderr" "^ktopics: could not reach the cluster at $NOBODY: cannot connect"
}

@test "a file may hold keys for other clients and for the application" {
    remarks acks=all group.id=g session.timeout.ms=x schema.registry.url=x ssl.client.auth=none \
        key.serializer=com.example.Own interceptor.classes= metrics.num.samples=2
    assert_equal "$stderr" ''
}

@test "a slip in a file's security key, an unused store and UTF-8 get a warning" {
    remarks security.protocl=SSL
    assert_equal "$stderr" 'ktopics: file, line 1: security.protocl is not a known property; did you mean security.protocol?'
    remarks security.protocol=PLAINTEXT ssl.truststore.location=absent
    assert_contains "$stderr" 'line 2: ssl.truststore.location has no effect with security.protocol=PLAINTEXT'
    remarks client.id=café
    assert_contains "$stderr" 'line 1: client.id looks like UTF-8' '\uXXXX'
}

@test "a typed key that is unknown or has no effect gets a warning" {
    exits 1 ktopics -b "$NOBODY" --check-connection --command-property clinet.id=x \
        --command-property acks=1 --command-property metrics.num.samples=1
    assert_contains "$stderr" 'clinet.id is not a known property; did you mean client.id?' \
        'acks has no effect on this tool' 'metrics.num.samples has no effect in ktools'
}

@test "a typed security key that is unknown is refused, and not echoed" {
    exits 2 ktopics -b "$NOBODY" --list --command-property secruity.protocol=SSL
    assert_contains "$stderr" 'did you mean security.protocol?'
    exits 2 ktopics -b "$NOBODY" --list --command-property sasl.password:hunter2
    refute_contains "$stderr" hunter2
}

@test "a bad value names its line and its cause" {
    refuses ktopics "file, line 2: cannot use request.timeout.ms: ConfigException: '9s' is not a whole number" \
        '' request.timeout.ms=9s
    refuses ktopics 'is not one of: PLAINTEXT, SSL, SASL_PLAINTEXT, SASL_SSL' 'security.protocol="SSL"'
    assert_contains "$stderr" 'Quotes are part of'
    refuses ktopics 'file, line 1: \u must be followed by four hex digits' 'ssl.keystore.location=C:\users\me'
    refuses ktopics 'cannot use socket.keepalive.enable' socket.keepalive.enable=maybe
}

@test "a bad address is a usage error" {
    for address in no..port no..where:0 no..where:70000 'no..where:1 no..comma:2'; do
        exits 2 ktopics --list -b "$address"
        assert_contains "$stderr" "Invalid url in bootstrap.servers: $address"
    done
    exits 2 ktopics --list -b "ops:hunter2@$NOBODY"
    refute_contains "$stderr" hunter2
}

@test "what Java refuses in combination is refused" {
    refuses kproduce 'Must set acks to all' enable.idempotence=true acks=1
    refuses kproduce 'must be set to at most 5' max.in.flight.requests.per.connection=6
    refuses kconsume 'session.timeout.ms cannot be set when group.protocol=CONSUMER' \
        group.id=g group.protocol=consumer session.timeout.ms=9000
    echo group.id=one >file
    exits 2 kconsume -b "$NOBODY" -t topic --group two --command-config file
    assert_contains "$stderr" "do not match. Detected group ids: 'one', 'two'"
}

@test "a class that cannot run here is named" {
    refuses kproduce com.example.Spread partitioner.class=com.example.Spread
    refuses kproduce com.example.Trace interceptor.classes=com.example.Trace
    refuses kconsume 'consumer.StickyAssignor cannot run here' \
        partition.assignment.strategy=org.apache.kafka.clients.consumer.StickyAssignor
    refuses ktopics IAMClientCallbackHandler security.protocol=SASL_SSL sasl.mechanism=AWS_MSK_IAM \
        sasl.client.callback.handler.class=software.amazon.msk.auth.iam.IAMClientCallbackHandler
    refuses ktopics com.example.Login security.protocol=SASL_SSL sasl.mechanism=PLAIN \
        'sasl.jaas.config=com.example.Login required password="hunter2";'
    refuses ktopics com.example.Vault config.providers=v config.providers.v.class=com.example.Vault \
        "client.id=\${v:path:key}"
}

@test "a security setting that cannot be honoured is refused" {
    login="sasl.jaas.config=$PLAIN username=\"u\" password=\"hunter2\""
    refuses ktopics 'security.protocol is not set' sasl.mechanism=PLAIN "$login;"
    refuses ktopics 'security.protocol is not set' ssl.truststore.location=trust.jks
    refuses ktopics 'sasl.mechanism is GSSAPI by default' security.protocol=SASL_SSL "$login;"
    refuses ktopics 'GSSAPI, which takes no password' security.protocol=SASL_SSL sasl.password=hunter2
    refuses ktopics 'delegation token' security.protocol=SASL_SSL sasl.mechanism=SCRAM-SHA-256 "$login tokenauth=true;"
    refuses ktopics 'nothing to use in TLSv1.2 or TLSv1.3' security.protocol=SSL ssl.enabled.protocols=TLSv1
    refuses ktopics 'nothing to use' security.protocol=SSL ssl.cipher.suites=TLS_NO_SUCH_SUITE
    refuses ktopics "'PKCS11' is not one of" security.protocol=SSL ssl.keystore.type=PKCS11
    refuses ktopics 'only by https://' security.protocol=SASL_SSL sasl.mechanism=OAUTHBEARER \
        sasl.oauthbearer.token.endpoint.url=file:///token
}

@test "a JAAS line that lost its continuation is named" {
    refuses ktopics 'line 3: cannot use sasl.jaas.config' security.protocol=SASL_SSL sasl.mechanism=PLAIN \
        "sasl.jaas.config=$PLAIN \\ " 'username="u" password="hunter2";'
    assert_contains "$stderr" semi-colon 'no space after'
}

@test "a file that is missing, endless or UTF-16 is refused" {
    printf '\377\376a\0' >wide
    for case in 'absent|No such file' '/dev/zero|larger than the limit' 'wide|UTF-16' '.|Is a directory'; do
        exits 1 ktopics -b "$NOBODY" --list --command-config "${case%|*}"
        assert_contains "$stderr" "${case#*|}"
    done
}
