# PLAIN and SCRAM, and what a user may do once logged in.

load ../lib/helpers
load ../lib/manual
load secured

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    make_keys
    password_listener LOGIN SASL_SSL
    password_listener CLEAR SASL_PLAINTEXT
    listener TLS SSL
    listener ONLYSCRAM SASL_PLAINTEXT sasl.enabled.mechanisms=SCRAM-SHA-512 \
        "scram-sha-512.sasl.jaas.config=$SCRAM_MODULE required;"
    start_secured --property 'super.users=User:ANONYMOUS;User:alice;User:odd;User:kafka' \
        --format-arg '--add-scram=SCRAM-SHA-512=[name=ops,password=change-me]' \
        --property authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
    apache acls --bootstrap-server "$BROKER" --add --allow-principal User:bob --operation Describe \
        --topic welcome --group seen >/dev/null
    echo hello | kproduce -b "$BROKER" -t welcome
}

SECURE=(security.protocol=SASL_SSL ssl.truststore.type=PEM ssl.truststore.location=ca.pem)
ALICE="required username=\"alice\" password=\"$PASSWORD\";"

# as USER PASSWORD_LINE [LINE...]: writes a profile.
as() {
    profile "bootstrap-servers: $LOGIN" 'tls: {ca: ca.pem}' "${@:3}" sasl: '  mechanism: PLAIN' \
        "  username: $1" "  $2"
}

@test "PLAIN and SCRAM, by Java file and by profile" {
    for mechanism in PLAIN SCRAM-SHA-256 SCRAM-SHA-512; do
        module=$SCRAM_MODULE
        [[ $mechanism == PLAIN ]] && module=$PLAIN_MODULE
        both_get_in "$LOGIN" "${SECURE[@]}" "sasl.mechanism=$mechanism" "sasl.jaas.config=$module $ALICE"
        profile "bootstrap-servers: [$LOGIN]" 'tls: {ca: ca.pem}' \
            "sasl: {mechanism: $mechanism, username: alice, password: $PASSWORD}"
        gets_in
    done
}

@test "a login without TLS, over continued lines, with escapes in the password" {
    both_get_in "$CLEAR" security.protocol=SASL_PLAINTEXT sasl.mechanism=PLAIN \
        "sasl.jaas.config = $PLAIN_MODULE required \\" $'\tusername=\'odd\' /* who */ \\' \
        '    password="a \\"b\\" \\\\ ;=#\u00e9";'
    profile "bootstrap-servers: $CLEAR" 'tls: false' \
        "sasl: {mechanism: plain, username: odd, password: 'a \"b\" \\ ;=#é'}"
    gets_in
}

@test "a JAAS file named in KAFKA_OPTS" {
    cat >"$(scratch)/jaas.conf" <<END
// The broker's section comes first.
KafkaServer { $PLAIN_MODULE required username="admin" password="other"; };
KafkaClient {
    $SCRAM_MODULE required
        username="\${who}"
        password="$PASSWORD";
};
END
    KAFKA_OPTS="-Xss1m -Dwho=alice -Djava.security.auth.login.config=$(scratch)/jaas.conf" \
        both_get_in "$LOGIN" "${SECURE[@]}" sasl.mechanism=SCRAM-SHA-512
}

@test "secrets from Kafka's config providers" {
    echo "password=$PASSWORD" >"$(scratch)/secrets"
    printf PLAIN >"$(scratch)/mechanism"
    export WHO=alice
    provider=org.apache.kafka.common.config.provider
    both_get_in "$LOGIN" "${SECURE[@]}" config.providers=file,env,dir \
        "config.providers.file.class=$provider.FileConfigProvider" \
        "config.providers.env.class=$provider.EnvVarConfigProvider" \
        "config.providers.dir.class=$provider.DirectoryConfigProvider" \
        "sasl.mechanism=\${dir:$(scratch):mechanism}" \
        "sasl.jaas.config=$PLAIN_MODULE required username=\"\${env:WHO}\" password=\"\${file:$(scratch)/secrets:password}\";"
}

@test "a profile's password from the environment, a file or a command" {
    as alice 'password-env: SECRET'
    SECRET=$PASSWORD gets_in
    printf '\357\273\277%s\r\n' "$PASSWORD" >password.txt
    as alice 'password-file: password.txt'
    gets_in
    as alice "password-command: printf '%s\\n' $PASSWORD 'second line'"
    gets_in
    as bob 'password: 007'
    gets_in
}

@test "a password-command leaves kproduce's input alone" {
    topic=$(unique input)
    as alice "password-command: cat >/dev/null; echo $PASSWORD"
    ktopics -b "$BROKER" --create -t "$topic"
    seq 3 | kproduce -t "$topic"
    client verify "$topic" 3
}

@test "a stronger source's login replaces the profile's, whose command is then not run" {
    as bob "password-command: touch $(scratch)/ran"
    config "sasl.jaas.config=$PLAIN_MODULE $ALICE"
    exits 0 ktopics --check-connection --command-config "$CONFIG"
    assert_contains "$output" 'PLAIN as alice'
    [[ ! -e $(scratch)/ran ]]
}

@test "one application's file serves all four tools, and a profile" {
    topic=$(unique shared) group=$(unique group)
    config "bootstrap.servers=SASL_SSL://$LOGIN" "${SECURE[@]}" sasl.mechanism=PLAIN \
        "sasl.jaas.config=$PLAIN_MODULE $ALICE" "group.id=$group" acks=all batch.size=0 \
        auto.offset.reset=earliest max.poll.records=10 max.poll.interval.ms=10000 fetch.min.bytes=0 \
        fetch.max.bytes=2000 retry.backoff.ms=2000 connections.max.idle.ms=-1 reconnect.backoff.max.ms=5 \
        value.serializer=com.example.OrderSerializer value.deserializer=com.example.OrderDeserializer \
        schema.registry.url=http://registry.example ssl.client.auth=none
    exits 0 ktopics --command-config "$CONFIG" --create -t "$topic"
    echo one | apache console-producer --bootstrap-server "$LOGIN" --command-config "$CONFIG" --topic "$topic"
    exits 0 kproduce --command-config "$CONFIG" -t "$topic" <<<two
    assert_equal "$stderr" ''
    exits 0 kconsume --command-config "$CONFIG" -t "$topic" --max-messages 2
    assert_equal "$output|$stderr" $'one\ntwo|Processed a total of 2 messages'
    profile "command-config: $CONFIG"
    exits 0 kgroups --describe --group "$group"
    assert_matches "$output" "$topic +0 +2 +2 +0"
}

@test "a wrong password fails at once in every tool, and is not shown" {
    for mechanism in PLAIN SCRAM-SHA-512; do
        config "${SECURE[@]}" "sasl.mechanism=$mechanism" sasl.username=alice "sasl.password=not-$PASSWORD"
        for tool in 'ktopics --list' 'kgroups --list' 'kproduce -t welcome' 'kconsume -t welcome'; do
            # shellcheck disable=SC2086 # a tool and its arguments
            exits 1 $tool -b "$LOGIN" --command-config "$CONFIG" --connect-timeout 86400 --debug <<<record
            assert_contains "$stderr" "SaslAuthenticationException: $LOGIN refused the login" 'Check the user name'
            refute_secrets
        done
    done
}

@test "a password that is also a common word leaves no gaps that would betray it" {
    as kafka 'password: kafka'
    gets_in
    as alice 'password: password'
    exits 1 ktopics --list
    assert_contains "$stderr" 'Invalid username or password'
}

@test "a mechanism or a login that the listener does not take is named" {
    config security.protocol=SASL_PLAINTEXT sasl.mechanism=PLAIN "sasl.jaas.config=$PLAIN_MODULE $ALICE"
    is_turned_away "$ONLYSCRAM" UnsupportedSaslMechanismException 'only SCRAM-SHA-512'
    is_turned_away "$BROKER" IllegalSaslStateException 'does not take a SASL login'
}

@test "a login that was left out is named" {
    exits 1 ktopics -b "$CLEAR" --check-connection
    assert_contains "$stderr" "$CLEAR hung up on the first request, so it probably requires a SASL login"
    assert_matches "$output" 'login +failed'
}

@test "plaintext to a TLS port, and TLS to a plaintext port, are named" {
    exits 1 ktopics -b "$TLS" --check-connection
    assert_contains "$stderr" "$TLS hung up on plaintext, so it probably expects TLS" security.protocol=SSL
    exits 1 ktopics -b "$BROKER" --check-connection --command-property security.protocol=SSL
    assert_contains "$stderr" "$BROKER hung up on the TLS handshake, so it probably expects plaintext"
}

@test "--check-connection reports each step" {
    as alice "password: $PASSWORD"
    exits 0 ktopics --check-connection
    assert_equal "$output" "STEP        RESULT   DETAIL
resolve     ok       $LOGIN
connect     ok       a server accepts connections
tls         ok       certificate and host name checked
login       ok       PLAIN as alice
advertised  ok       broker 1 at $LOGIN"
    as alice 'password: wrong'
    exits 1 ktopics --check-connection --json
    assert_json "$output" '.ok == false and .profile == "p" and
        [.steps[].result] == ["ok", "ok", "ok", "failed", "skipped"]'
}

@test "a user with Describe but not Read is told so promptly, with and without a group" {
    as bob 'password: 007'
    exits 1 kconsume -t welcome --from-beginning
    assert_contains "$stderr" TopicAuthorizationException welcome
    assert_equal "$output" ''
    exits 1 kconsume -t welcome --from-beginning --group seen
    assert_contains "$stderr" GroupAuthorizationException seen
    apache acls --bootstrap-server "$BROKER" --add --allow-principal User:bob --operation Read --group joinable
    exits 1 kconsume -t welcome --from-beginning --group joinable
    assert_contains "$stderr" TopicAuthorizationException welcome
    assert_equal "$output" ''
}

@test "what an ACL denies is named by every tool" {
    as bob 'password: 007'
    exits 1 ktopics --delete -t welcome
    assert_contains "$stderr" TopicAuthorizationException welcome
    exits 1 ktopics --create -t forbidden
    assert_contains "$stderr" TopicAuthorizationException forbidden
    exits 1 kgroups --describe --group hidden
    assert_contains "$stderr" GroupAuthorizationException hidden
    exits 1 kproduce -t welcome <<<record
    assert_contains "$stderr" AuthorizationException
    exits 1 kconsume -t unseen
    assert_contains "$stderr" TopicAuthorizationException unseen
    assert_equal "$(client dump welcome | jq -r .value)" hello
}

@test "a read-only profile reads, and refuses every write" {
    group=$(unique kept)
    client commit "$group" welcome:0=1
    as alice "password: $PASSWORD" 'read-only: true'
    exits 0 kconsume -t welcome --until-end
    assert_equal "$output" hello
    exits 0 kgroups --reset-offsets --group "$group" -t welcome --to-earliest --dry-run
    for write in 'ktopics --create -t refused' 'ktopics --delete -t welcome' \
        'ktopics --alter -t welcome --partitions 2' 'ktopics --alter -t welcome --config retention.ms=1' \
        'ktopics --delete-records -t welcome --before-offset 1' 'kproduce -t welcome' 'kproduce -t refused' \
        'kconsume -t welcome --group refused' 'kconsume -t welcome --command-property group.id=refused' \
        "kgroups --delete --group $group" "kgroups --delete-offsets --group $group -t welcome" \
        "kgroups --reset-offsets --group $group -t welcome --to-earliest --execute"; do
        # shellcheck disable=SC2086 # a tool and its arguments
        exits 1 $write <<<record
        assert_contains "$stderr" "profile 'p' is read-only"
    done
    exits 0 kconsume -t refused --timeout-ms 200 --command-property allow.auto.create.topics=true
    assert_equal "$(client dump welcome | jq -r .value) $(client offsets "$group")" 'hello welcome:0=1'
    refute_contains "$(ktopics --list && kgroups --list && ktopics --describe -t welcome)" \
        refused retention.ms 'Partition: 1'
}

@test "the page on security" {
    page_block docs/security.md properties >client.properties
    jdk keytool -importcert -noprompt -storetype JKS -keystore trust.jks -storepass "$STORE_PASSWORD" -file ca.pem
    run_example() {
        bash -c "${1//localhost:9093/$LOGIN}" | sed "s/$LOGIN/localhost:9093/"
    }
    run_page docs/security.md
}
