/* librdkafka's error codes under the names and sentences that Apache's tools print. */
#include "base/memory.h"
#include "base/text.h"
#include "cluster/client.h"

#define CODE(name) RD_KAFKA_RESP_ERR_##name

/* A NULL message is librdkafka's. */
static const struct known_fault {
    rd_kafka_resp_err_t code;
    struct fault fault;
} known_faults[] = {
    {CODE(UNKNOWN_TOPIC_OR_PART),
     {FAULT_MISSING, "UnknownTopicOrPartitionException",
      "This server does not host this topic-partition."}},
    {CODE(_UNKNOWN_TOPIC),
     {FAULT_MISSING, "UnknownTopicOrPartitionException",
      "This server does not host this topic-partition."}},
    {CODE(_UNKNOWN_PARTITION),
     {FAULT_MISSING, "UnknownTopicOrPartitionException",
      "This server does not host this topic-partition."}},
    {CODE(UNKNOWN_TOPIC_ID), {FAULT_MISSING, "UnknownTopicIdException", NULL}},
    {CODE(GROUP_ID_NOT_FOUND),
     {FAULT_MISSING, "GroupIdNotFoundException", "The group id does not exist."}},
    {CODE(TOPIC_ALREADY_EXISTS),
     {FAULT_EXISTS, "TopicExistsException", "Topic with this name already exists."}},
    {CODE(TOPIC_AUTHORIZATION_FAILED),
     {FAULT_DENIED, "TopicAuthorizationException", "Topic authorization failed."}},
    {CODE(GROUP_AUTHORIZATION_FAILED),
     {FAULT_DENIED, "GroupAuthorizationException", "Group authorization failed."}},
    {CODE(CLUSTER_AUTHORIZATION_FAILED),
     {FAULT_DENIED, "ClusterAuthorizationException", "Cluster authorization failed."}},
    {CODE(TRANSACTIONAL_ID_AUTHORIZATION_FAILED),
     {FAULT_DENIED, "TransactionalIdAuthorizationException",
      "Transactional Id authorization failed."}},
    {CODE(LEADER_NOT_AVAILABLE), {FAULT_TRANSIENT, "LeaderNotAvailableException", NULL}},
    {CODE(NOT_LEADER_FOR_PARTITION), {FAULT_TRANSIENT, "NotLeaderOrFollowerException", NULL}},
    {CODE(REPLICA_NOT_AVAILABLE), {FAULT_TRANSIENT, "ReplicaNotAvailableException", NULL}},
    {CODE(FENCED_LEADER_EPOCH), {FAULT_TRANSIENT, "FencedLeaderEpochException", NULL}},
    {CODE(UNKNOWN_LEADER_EPOCH), {FAULT_TRANSIENT, "UnknownLeaderEpochException", NULL}},
    {CODE(OFFSET_NOT_AVAILABLE), {FAULT_TRANSIENT, "OffsetNotAvailableException", NULL}},
    {CODE(KAFKA_STORAGE_ERROR), {FAULT_TRANSIENT, "KafkaStorageException", NULL}},
    {CODE(NOT_CONTROLLER), {FAULT_TRANSIENT, "NotControllerException", NULL}},
    {CODE(NOT_COORDINATOR), {FAULT_TRANSIENT, "NotCoordinatorException", NULL}},
    {CODE(COORDINATOR_NOT_AVAILABLE), {FAULT_TRANSIENT, "CoordinatorNotAvailableException", NULL}},
    {CODE(COORDINATOR_LOAD_IN_PROGRESS),
     {FAULT_TRANSIENT, "CoordinatorLoadInProgressException", NULL}},
    {CODE(UNSTABLE_OFFSET_COMMIT), {FAULT_TRANSIENT, "UnstableOffsetCommitException", NULL}},
    {CODE(REQUEST_TIMED_OUT), {FAULT_TRANSIENT, "TimeoutException", NULL}},
    {CODE(_TIMED_OUT), {FAULT_TRANSIENT, "TimeoutException", "The request timed out."}},
    {CODE(_TIMED_OUT_QUEUE), {FAULT_TRANSIENT, "TimeoutException", "The request timed out."}},
    {CODE(_TRANSPORT), {FAULT_TRANSIENT, "NetworkException", NULL}},
    {CODE(_DESTROY_BROKER), {FAULT_TRANSIENT, "NetworkException", NULL}},
    {CODE(_NOENT), {FAULT_TRANSIENT, "LeaderNotAvailableException", NULL}},
    {CODE(_MSG_TIMED_OUT), {FAULT_OTHER, "TimeoutException", NULL}},
    {CODE(TOPIC_EXCEPTION), {FAULT_OTHER, "InvalidTopicException", NULL}},
    {CODE(INVALID_PARTITIONS), {FAULT_OTHER, "InvalidPartitionsException", NULL}},
    {CODE(INVALID_REPLICATION_FACTOR), {FAULT_OTHER, "InvalidReplicationFactorException", NULL}},
    {CODE(INVALID_REPLICA_ASSIGNMENT), {FAULT_OTHER, "InvalidReplicaAssignmentException", NULL}},
    {CODE(INVALID_CONFIG), {FAULT_OTHER, "InvalidConfigurationException", NULL}},
    {CODE(INVALID_REQUEST), {FAULT_OTHER, "InvalidRequestException", NULL}},
    {CODE(POLICY_VIOLATION), {FAULT_OTHER, "PolicyViolationException", NULL}},
    {CODE(THROTTLING_QUOTA_EXCEEDED), {FAULT_OTHER, "ThrottlingQuotaExceededException", NULL}},
    {CODE(TOPIC_DELETION_DISABLED), {FAULT_OTHER, "TopicDeletionDisabledException", NULL}},
    {CODE(OFFSET_OUT_OF_RANGE), {FAULT_OTHER, "OffsetOutOfRangeException", NULL}},
    {CODE(INVALID_GROUP_ID), {FAULT_OTHER, "InvalidGroupIdException", "The group id is invalid."}},
    {CODE(NON_EMPTY_GROUP), {FAULT_OTHER, "GroupNotEmptyException", "The group is not empty."}},
    {CODE(GROUP_SUBSCRIBED_TO_TOPIC),
     {FAULT_OTHER, "GroupSubscribedToTopicException",
      "Deleting offsets of a topic is forbidden while the consumer group is actively subscribed to "
      "it."}},
    {CODE(UNKNOWN_MEMBER_ID), {FAULT_OTHER, "UnknownMemberIdException", NULL}},
    {CODE(FENCED_INSTANCE_ID), {FAULT_OTHER, "FencedInstanceIdException", NULL}},
    {CODE(UNRELEASED_INSTANCE_ID), {FAULT_OTHER, "UnreleasedInstanceIdException", NULL}},
    {CODE(INCONSISTENT_GROUP_PROTOCOL), {FAULT_OTHER, "InconsistentGroupProtocolException", NULL}},
    {CODE(INVALID_SESSION_TIMEOUT), {FAULT_OTHER, "InvalidSessionTimeoutException", NULL}},
    {CODE(UNSUPPORTED_ASSIGNOR), {FAULT_OTHER, "UnsupportedAssignorException", NULL}},
    {CODE(GROUP_MAX_SIZE_REACHED), {FAULT_OTHER, "GroupMaxSizeReachedException", NULL}},
    {CODE(MSG_SIZE_TOO_LARGE), {FAULT_OTHER, "RecordTooLargeException", NULL}},
    {CODE(RECORD_LIST_TOO_LARGE), {FAULT_OTHER, "RecordBatchTooLargeException", NULL}},
    {CODE(NOT_ENOUGH_REPLICAS), {FAULT_OTHER, "NotEnoughReplicasException", NULL}},
    {CODE(NOT_ENOUGH_REPLICAS_AFTER_APPEND),
     {FAULT_OTHER, "NotEnoughReplicasAfterAppendException", NULL}},
    {CODE(INVALID_RECORD), {FAULT_OTHER, "InvalidRecordException", NULL}},
    {CODE(INVALID_TIMESTAMP), {FAULT_OTHER, "InvalidTimestampException", NULL}},
    {CODE(INVALID_MSG), {FAULT_OTHER, "CorruptRecordException", NULL}},
    {CODE(_BAD_MSG), {FAULT_OTHER, "CorruptRecordException", NULL}},
    {CODE(UNSUPPORTED_VERSION), {FAULT_OTHER, "UnsupportedVersionException", NULL}},
    {CODE(_UNSUPPORTED_FEATURE), {FAULT_OTHER, "UnsupportedVersionException", NULL}},
};

static bool means_no_answer(rd_kafka_resp_err_t code)
{
    return code == CODE(_TIMED_OUT) || code == CODE(_TIMED_OUT_QUEUE) ||
           code == CODE(_MSG_TIMED_OUT) || code == CODE(_TRANSPORT);
}

const struct fault *client_fault(const struct cluster *cluster, struct arena *arena,
                                 rd_kafka_resp_err_t code, const char *message)
{
    if (!code)
        return NULL;

    struct fault *fault = ARENA_NEW(arena, struct fault, 1);
    fault->exception = "KafkaException";
    for (size_t i = 0; i < COUNT_OF(known_faults); i++)
        if (known_faults[i].code == code)
            *fault = known_faults[i].fault;

    if (means_no_answer(code) && cluster->trouble.cause.text[0])
        fault->message = arena_strdup(arena, cluster->trouble.cause.text);
    else if (message && *message && !text_equal(message, rd_kafka_err2str(code)))
        fault->message = arena_strdup(arena, message);
    else if (!fault->message)
        fault->message = arena_strdup(arena, rd_kafka_err2str(code));
    return fault;
}

bool client_explain(const struct cluster *cluster, rd_kafka_resp_err_t code, const char *message,
                    struct error *err)
{
    struct arena arena = {0};

    if (code)
        fault_explain(client_fault(cluster, &arena, code, message), err);
    arena_free(&arena);
    return false;
}
