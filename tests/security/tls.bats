# TLS and mutual TLS, with every kind of store.

load ../lib/helpers
load secured

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    make_keys
    make_stores 2>/dev/null
    listener TLS SSL
    listener MUTUAL SSL ssl.client.auth=required
    listener MISNAMED SSL "ssl.keystore.location=$PWD/elsewhere-store.pem"
    listener TLS12 SSL ssl.enabled.protocols=TLSv1.2 ssl.client.auth=required
    listener TLS13 SSL ssl.enabled.protocols=TLSv1.3 ssl.cipher.suites=TLS_AES_256_GCM_SHA384
    start_secured
}

make_stores() {
    local trust=(keytool -importcert -noprompt -file ca.pem -storepass "$STORE_PASSWORD")
    openssl pkcs12 -export -in me-chain.pem -inkey me.key -name me -out me.p12 -passout "pass:$STORE_PASSWORD"
    openssl pkcs8 -topk8 -v1 PBE-SHA1-3DES -in me.key -out me-locked.key -passout "pass:$KEY_PASSWORD"
    jdk "${trust[@]}" -storetype JKS -keystore trust.jks
    jdk "${trust[@]}" -storetype PKCS12 -keystore trust.p12
    jdk "${trust[@]}" -storetype PKCS12 -keystore rc2.p12 -J-Dkeystore.pkcs12.legacy
    jdk keytool -importkeystore -srckeystore me.p12 -srcstorepass "$STORE_PASSWORD" -srcalias me \
        -destkeystore me.jks -deststoretype JKS -deststorepass "$STORE_PASSWORD" -destkeypass "$KEY_PASSWORD"
}

TRUST=(security.protocol=SSL ssl.truststore.type=PEM ssl.truststore.location=ca.pem)
IDENTITY=(ssl.keystore.type=PEM ssl.keystore.location=me-store.pem)

@test "JKS stores, with a key that has a password of its own" {
    both_get_in "$MUTUAL" security.protocol=SSL \
        ssl.truststore.location=trust.jks "ssl.truststore.password=$STORE_PASSWORD" \
        ssl.keystore.location=me.jks "ssl.keystore.password=$STORE_PASSWORD" "ssl.key.password=$KEY_PASSWORD"
}

@test "a JKS trust store without its password" {
    both_get_in "$TLS" security.protocol=ssl ssl.truststore.location=trust.jks
}

@test "PKCS12 stores, whatever their type is said to be" {
    both_get_in "$MUTUAL" security.protocol=SSL \
        ssl.truststore.location=trust.p12 "ssl.truststore.password=$STORE_PASSWORD" \
        ssl.keystore.type=PKCS12 ssl.keystore.location=me.p12 "ssl.keystore.password=$STORE_PASSWORD"
}

@test "a PKCS12 store in the old RC2 encryption" {
    both_get_in "$TLS" security.protocol=SSL ssl.truststore.location=rc2.p12 \
        "ssl.truststore.password=$STORE_PASSWORD"
}

@test "PEM stores in files" {
    both_get_in "$MUTUAL" "${TRUST[@]}" "${IDENTITY[@]}"
}

@test "PEM text on one line or on continued lines, with an encrypted key" {
    both_get_in "$MUTUAL" security.protocol=SSL ssl.truststore.type=PEM ssl.keystore.type=PEM \
        "ssl.truststore.certificates=$(tr '\n' ' ' <ca.pem)" \
        "ssl.keystore.certificate.chain=$(sed '$!s/$/\\n\\/' me-chain.pem)" \
        "ssl.keystore.key=$(sed '$!s/$/ \\/' me-locked.key)" "ssl.key.password=$KEY_PASSWORD"
}

@test "a trust store with only an intermediate CA, or only the broker's certificate" {
    both_get_in "$TLS" "${TRUST[@]}" ssl.truststore.location=middle.pem
    both_get_in "$TLS" "${TRUST[@]}" ssl.truststore.location=broker.pem
}

@test "the trust store that KAFKA_OPTS names" {
    export KAFKA_OPTS="-Djavax.net.ssl.trustStore=trust.p12 -Djavax.net.ssl.trustStorePassword=$STORE_PASSWORD"
    both_get_in "$TLS" security.protocol=SSL
}

@test "librdkafka's own properties" {
    config security.protocol=ssl ssl.ca.location=ca.pem ssl.certificate.location=me-chain.pem \
        ssl.key.location=me-locked.key "ssl.key.password=$KEY_PASSWORD"
    gets_in -b "$MUTUAL" --command-config "$CONFIG"
}

@test "a profile with each kind of store, from any folder" {
    cd /
    profile "bootstrap-servers: $MUTUAL" 'tls: {ca: ca.pem, cert: me-chain.pem, key: me.key}'
    gets_in
    profile "bootstrap-servers: $MUTUAL" 'tls: {ca: trust.jks, cert: me.jks}' \
        "properties: {ssl.key.password: $KEY_PASSWORD}"
    gets_in
    profile "bootstrap-servers: $MUTUAL" 'tls: {ca: trust.p12, cert: me.p12}' \
        "properties: {ssl.truststore.password: $STORE_PASSWORD, ssl.keystore.password: $STORE_PASSWORD}"
    gets_in
}

@test "tls: true trusts the system's CAs and no others" {
    profile "bootstrap-servers: $TLS" 'tls: true'
    exits 1 ktopics --list
    assert_contains "$stderr" 'unknown CA'
    SSL_CERT_FILE=$PWD/ca.pem gets_in
}

@test "a stronger source's trust store replaces the profile's" {
    profile "bootstrap-servers: $TLS" 'tls: {ca: stranger.pem}'
    gets_in --command-property ssl.truststore.location=trust.jks
    profile "bootstrap-servers: $TLS" 'tls: {ca: ca.pem}'
    exits 1 ktopics --list --command-property ssl.truststore.location=stranger.pem
    assert_contains "$stderr" 'unknown CA'
}

@test "an unknown CA fails at once" {
    config "${TRUST[@]}" ssl.truststore.location=stranger.pem
    is_turned_away "$TLS" SslAuthenticationException "the certificate of $TLS comes from an unknown CA" \
        ssl.truststore.location
}

@test "a wrong host name fails at once, unless that check is off" {
    config "${TRUST[@]}"
    is_turned_away "$MISNAMED" SslAuthenticationException "the certificate of $MISNAMED is for another host name"
    both_get_in "$MISNAMED" "${TRUST[@]}" ssl.endpoint.identification.algorithm=
    echo ssl.truststore.location=stranger.pem >>"$CONFIG"
    is_turned_away "$MISNAMED" 'unknown CA'
}

@test "a client certificate that is missing or foreign is named, under both TLS versions" {
    for address in "$MUTUAL" "$TLS12"; do
        config "${TRUST[@]}"
        exits 1 ktopics -b "$address" --command-config "$CONFIG" --check-connection
        assert_contains "$stderr" 'client certificate' ssl.keystore.location
        config "${TRUST[@]}" ssl.key.location=outsider.key ssl.certificate.location=outsider.pem
        exits 1 ktopics -b "$address" --command-config "$CONFIG" --check-connection
        assert_contains "$stderr" 'client certificate'
    done
}

@test "limits on TLS versions are kept" {
    both_get_in "$TLS12" "${TRUST[@]}" "${IDENTITY[@]}" ssl.enabled.protocols=TLSv1.2,TLSv1.1,TLSv1
    is_turned_away "$TLS13" 'allows none of our TLS versions'
    both_get_in "$TLS13" "${TRUST[@]}" "${IDENTITY[@]}" ssl.enabled.protocols=TLSv1.3
    is_turned_away "$TLS12" 'allows none of our TLS versions'
}

@test "limits on cipher suites are kept, under Java's names" {
    both_get_in "$TLS12" "${TRUST[@]}" "${IDENTITY[@]}" \
        ssl.cipher.suites=TLS_AES_128_GCM_SHA256,TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256
    is_turned_away "$TLS13" 'refused the TLS handshake'
    config "${TRUST[@]}" "${IDENTITY[@]}" ssl.cipher.suites=TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256
    is_turned_away "$TLS12" 'refused the TLS handshake'
}

@test "a wrong or missing password of a store or a key is named" {
    for store in trust.jks trust.p12; do
        config security.protocol=SSL "ssl.truststore.location=$store" "ssl.truststore.password=\"$STORE_PASSWORD\""
        is_turned_away "$TLS" 'line 2: cannot use ssl.truststore.location' 'password of the store is wrong' Quotes
    done
    config security.protocol=SSL ssl.truststore.location=trust.p12
    is_turned_away "$TLS" 'the store needs a password'
    config "${TRUST[@]}" ssl.keystore.location=me.jks "ssl.keystore.password=$STORE_PASSWORD"
    is_turned_away "$TLS" 'the password of the key is wrong'
    config "${TRUST[@]}" ssl.certificate.location=me.pem ssl.key.location=me-locked.key
    is_turned_away "$TLS" 'the key needs a password'
    config "${TRUST[@]}" ssl.certificate.location=me.pem ssl.key.location=outsider.key
    is_turned_away "$TLS" 'no certificate that matches the private key'
}

@test "a store that is cut short, too large or no store at all is refused" {
    config "${TRUST[@]}" "ssl.keystore.location=$(scratch)/cut" "ssl.keystore.password=$STORE_PASSWORD"
    for store in me.jks me.p12 me-store.pem; do
        for size in 100 $(($(wc -c <"$store") - 30)); do
            head -c "$size" "$store" >"$(scratch)/cut"
            is_turned_away "$TLS" 'line 4: cannot use ssl.keystore.location' 'cut short'
        done
    done
    config security.protocol=SSL ssl.truststore.location=/dev/zero
    is_turned_away "$TLS" 'larger than the limit of 4096 KiB'
    config security.protocol=SSL "ssl.truststore.location=$CONFIG"
    is_turned_away "$TLS" 'not in PEM, PKCS12 or JKS format'
}

@test "a broker that restarts in the middle of a load over TLS is waited for" {
    topic=$(unique load) input=$(scratch)/input
    ktopics -b "$BROKER" --create --topic "$topic"
    config "${TRUST[@]}" "${IDENTITY[@]}"
    mkfifo "$input"
    exec {lines}<>"$input"
    STDIN=$input spawn load kproduce -b "$MUTUAL" --command-config "$CONFIG" -t "$topic" {lines}>&-
    seq 1000 >&"$lines"
    wait_until prints "$topic:0:1000" apache get-offsets --bootstrap-server "$BROKER" --topic "$topic"
    cluster kill
    seq 1001 2000 >&"$lines"
    exec {lines}>&-
    wait_until has_lines 1 "$(stderr_of load)"
    cluster start
    await load 0
    assert_equal "$(wc -l <<<"$stderr")" 1
    assert_contains "$stderr" "$MUTUAL" 'still trying'
    client verify "$topic" 2000
}
