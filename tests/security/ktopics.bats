#!/usr/bin/env bats
# ktopics for a user who may see only part of what it asks for.

load ../lib/helpers

setup_file() {
    start_cluster --property allow.everyone.if.no.acl.found=true \
        --property authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
    for topic in guarded open; do
        ktopics -b "$BROKER" --create -t "$topic" --config retention.ms=5
    done
    apache acls --bootstrap-server "$BROKER" --add --topic guarded --allow-principal 'User:*' --operation Describe
    # With no ACL on the cluster, everyone could delete any topic.
    apache acls --bootstrap-server "$BROKER" --add --cluster --allow-principal 'User:*' --operation ClusterAction
    wait_until not ktopics -b "$BROKER" --describe -t guarded
}

@test "settings that may not be read are unknown, and the rest is printed" {
    exits 1 ktopics -b "$BROKER" --describe
    assert_contains "$output" $'Configs: -\n\tTopic: guarded\tPartition: 0' retention.ms=5
    assert_contains "$stderr" "could not read the settings of topic 'guarded': TopicAuthorizationException"
    exits 1 ktopics -b "$BROKER" --describe --json
    assert_json "$output" '.topics | map(.configs == null, .error == null) == [true, false, false, true]'
    exits 0 ktopics -b "$BROKER" --describe --offsets
}

@test "a denied topic does not stop the deletion of the others" {
    exits 1 ktopics -b "$BROKER" --delete -t '.*'
    assert_contains "$stderr" "could not delete topic 'guarded': TopicAuthorizationException"
    assert_equal "$(ktopics -b "$BROKER" --list)" guarded
}
