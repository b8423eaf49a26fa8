# OAUTHBEARER against a token endpoint, and Kerberos against a KDC, both on loopback.

load ../lib/helpers
load secured

OAUTH=org.apache.kafka.common.security.oauthbearer
KERBEROS_MODULE=com.sun.security.auth.module.Krb5LoginModule
SECURE=(security.protocol=SASL_SSL ssl.truststore.type=PEM ssl.truststore.location=ca.pem)
OIDC=("${SECURE[@]}" sasl.mechanism=OAUTHBEARER
    "sasl.login.callback.handler.class=$OAUTH.OAuthBearerLoginCallbackHandler")
CLIENT="sasl.jaas.config=$OAUTH.OAuthBearerLoginModule required clientId=\"app\""
GSSAPI=("${SECURE[@]}" sasl.kerberos.service.name=kafka)

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    make_keys
    start_token_endpoint
    start_kdc
    wait_until test -s keys.json
    listener TOKENS SASL_SSL sasl.enabled.mechanisms=OAUTHBEARER \
        "oauthbearer.sasl.jaas.config=$OAUTH.OAuthBearerLoginModule required;" \
        "oauthbearer.sasl.server.callback.handler.class=$OAUTH.OAuthBearerValidatorCallbackHandler" \
        "sasl.oauthbearer.jwks.endpoint.url=file://$PWD/keys.json" \
        sasl.oauthbearer.expected.audience=kafka sasl.oauthbearer.expected.issuer=tests
    listener UNSIGNED SASL_SSL sasl.enabled.mechanisms=OAUTHBEARER \
        "oauthbearer.sasl.jaas.config=$OAUTH.OAuthBearerLoginModule required unsecuredLoginStringClaim_sub=\"broker\";"
    HOST=localhost listener TICKETS SASL_SSL sasl.enabled.mechanisms=GSSAPI sasl.kerberos.service.name=kafka \
        "gssapi.sasl.jaas.config=$KERBEROS_MODULE required useKeyTab=true storeKey=true \
            keyTab=\"$PWD/broker.keytab\" principal=\"kafka/localhost@TESTS\";"
    start_secured --java-option "-Djava.security.krb5.conf=$PWD/krb5.conf" \
        --java-option "-Dorg.apache.kafka.sasl.oauthbearer.allowed.urls=file://$PWD/keys.json"
    export KAFKA_OPTS="-Djava.security.krb5.conf=$PWD/krb5.conf \
        -Dorg.apache.kafka.sasl.oauthbearer.allowed.urls=$HTTP_URL,$HTTPS_URL \
        -Dorg.apache.kafka.sasl.oauthbearer.allowed.files=$PWD/assertion"
}

start_token_endpoint() {
    local ports
    mapfile -t ports < <(free_ports 2)
    export HTTP_URL=http://127.0.0.1:${ports[0]}/token HTTPS_URL=https://127.0.0.1:${ports[1]}/token
    export no_proxy=127.0.0.1
    openssl pkcs12 -export -in broker-chain.pem -inkey broker.key -out broker.p12 -passout pass:endpoint
    spawn endpoint "$ROOT/tests/security/jdk" java -Djavax.net.ssl.keyStore=broker.p12 \
        -Djavax.net.ssl.keyStorePassword=endpoint "$ROOT/tests/security/TokenEndpoint.java" \
        "${ports[@]}" "$PASSWORD" keys.json
}

start_kdc() {
    local address principal
    address=127.0.0.1:$(free_ports)
    cat >krb5.conf <<END
[libdefaults]
default_realm = TESTS
dns_lookup_kdc = false
dns_lookup_realm = false
dns_canonicalize_hostname = false
qualify_shortname = ""
rdns = false
[realms]
TESTS = {
  kdc = $address
  kdc_listen = $address
  kdc_tcp_listen = $address
  database_name = $PWD/principals
  key_stash_file = $PWD/stash
}
END
    # Few systems have Cyrus SASL's Kerberos plug-in, so it comes from conda-forge.
    mkdir plugins
    ln -s "$("$ROOT/scripts/deps" libs)/lib/sasl2/libgssapiv2.so" plugins
    export SASL_PATH=$PWD/plugins KRB5CCNAME=FILE:$PWD/no-tickets KRB5_KDC_PROFILE=$PWD/krb5.conf \
        KRB5_CONFIG=$PWD/krb5.conf KRB5RCACHEDIR=$PWD
    PATH=$("$ROOT/scripts/deps" test)/sbin:$PATH
    kdb5_util create -s -P master
    for principal in kafka/localhost retired "o'hara"; do
        kadmin.local addprinc -randkey "$principal"
    done
    kadmin.local ktadd -k broker.keytab kafka/localhost
    # The first principal in the clients' keytab is gone, so only choosing by name can work.
    kadmin.local ktadd -k 'my $(keys).keytab' retired "o'hara"
    kadmin.local delprinc -force retired
    spawn kdc krb5kdc -n
    wait_until kinit -k -t 'my $(keys).keytab' -c "$PWD/tickets" "o'hara"
} >/dev/null

@test "OIDC with the client's secret in the JAAS line" {
    both_get_in "$TOKENS" "${OIDC[@]}" "sasl.oauthbearer.token.endpoint.url=$HTTP_URL" \
        "$CLIENT clientSecret=\"$PASSWORD\" scope=\"orders\" extension_cluster=\"one\";"
    assert_equal "$(tail -n 3 "$(stdout_of endpoint)" | uniq)" 'grant_type=client_credentials&scope=orders'
}

@test "OIDC over HTTPS, with a trust store for the endpoint" {
    needs=("${OIDC[@]}" "sasl.oauthbearer.token.endpoint.url=$HTTPS_URL"
        sasl.oauthbearer.client.credentials.client.id=app
        "sasl.oauthbearer.client.credentials.client.secret=$PASSWORD")
    both_get_in "$TOKENS" "${needs[@]}" "$CLIENT ssl.truststore.type=\"PEM\" ssl.truststore.location=\"ca.pem\";"
    config "${needs[@]}" "$CLIENT;"
    is_turned_away "$TOKENS" 'could not get an OAuth token' certificate
}

@test "OIDC with the jwt-bearer grant" {
    printf '%s' eyJhbGciOiJub25lIn0.eyJzdWIiOiJhcHAifQ.c2ln >assertion
    both_get_in "$TOKENS" "${OIDC[@]}" "sasl.oauthbearer.token.endpoint.url=$HTTP_URL" "$CLIENT;" \
        "sasl.oauthbearer.jwt.retriever.class=$OAUTH.JwtBearerJwtRetriever" \
        "sasl.oauthbearer.assertion.file=$PWD/assertion"
    assert_contains "$(tail -n 1 "$(stdout_of endpoint)")" jwt-bearer "assertion=$(<assertion)"
}

@test "OIDC by profile, with the secret from the environment" {
    profile "bootstrap-servers: $TOKENS" 'tls: {ca: ca.pem}' \
        'sasl: {mechanism: OAUTHBEARER, username: app, password-env: SECRET}' \
        "properties: {sasl.oauthbearer.token.endpoint.url: '$HTTP_URL'}"
    SECRET=$PASSWORD gets_in
}

@test "a wrong client secret fails at once, and is hidden where the endpoint repeats it" {
    config "${OIDC[@]}" "sasl.oauthbearer.token.endpoint.url=$HTTP_URL" "$CLIENT clientSecret=\"not-$PASSWORD\";"
    is_turned_away "$TOKENS" SaslAuthenticationException 'invalid_client app:[hidden]'
    exits 1 ktopics -b "$TOKENS" --command-config "$CONFIG" --check-connection --json --debug
    assert_json "$output" '[.steps[].result] == ["skipped", "skipped", "skipped", "failed", "skipped"]'
    refute_secrets
}

@test "Kafka's unsigned token, which only a listener for trials takes" {
    both_get_in "$UNSIGNED" "${SECURE[@]}" sasl.mechanism=OAUTHBEARER \
        "sasl.jaas.config=$OAUTH.OAuthBearerLoginModule required unsecuredLoginStringClaim_sub=\"alice\";"
    is_turned_away "$TOKENS" SaslAuthenticationException 'refused the login'
}

@test "Kerberos with a keytab, whose names stay text, leaves the user's own tickets alone" {
    unset KRB5_CONFIG
    both_get_in "$TICKETS" "${GSSAPI[@]}" "sasl.jaas.config=$KERBEROS_MODULE required useKeyTab=true \
        storeKey=true keyTab=\"$PWD/my \$(keys).keytab\" principal=\"o'hara@TESTS\";"
    [[ ! -e no-tickets ]]
}

@test "Kerberos with tickets from kinit, and a JAAS file" {
    echo "KafkaClient { $KERBEROS_MODULE required useTicketCache=true ticketCache=\"$PWD/tickets\"
        principal=\"o'hara@TESTS\" serviceName=\"kafka\"; };" >jaas.conf
    KAFKA_OPTS+=' -Djava.security.auth.login.config=jaas.conf'
    both_get_in "$TICKETS" "${SECURE[@]}"
}

@test "Kerberos by profile" {
    profile "bootstrap-servers: $TICKETS" 'tls: {ca: ca.pem}' "sasl: {mechanism: GSSAPI, username: o'hara}" \
        'properties: {sasl.kerberos.keytab: my $(keys).keytab}'
    gets_in
}

@test "Kerberos without tickets, with another's, or without its plug-in says so" {
    config "${GSSAPI[@]}"
    is_turned_away "$TICKETS" SaslAuthenticationException 'No Kerberos credentials' kinit
    config "${GSSAPI[@]}" sasl.kerberos.principal=retired
    KRB5CCNAME=$PWD/tickets is_turned_away "$TICKETS" 'retired@TESTS'
    config "${GSSAPI[@]}"
    SASL_PATH=$(scratch) is_turned_away "$TICKETS" 'no Kerberos plug-in' libsasl2-modules-gssapi-mit
}
