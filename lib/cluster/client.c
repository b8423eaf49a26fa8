#include "cluster/client.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/eventfd.h>

#include "base/cancel.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/timestamp.h"

enum {
    FIRST_METADATA_WAIT_MS = 500,
};

struct cluster *cluster_new(const struct cluster_config *config)
{
    struct cluster *cluster = memory_new(1, sizeof *cluster);

    cluster->config = *config;
    return cluster;
}

void cluster_set_timeout(struct cluster *cluster, int64_t timeout_ms)
{
    cluster->config.timeout_ms = timeout_ms;
}

bool cluster_may_write(const struct cluster *cluster, const char *deed, struct error *err)
{
    const struct settings *settings = cluster->config.settings;

    return !settings->read_only || error_fail(err, "refusing to %s", deed) ||
           error_because(err, "profile '%s' is read-only", settings->profile);
}

const char *cluster_library_version(void)
{
    return rd_kafka_version_str();
}

void client_notice(struct cluster *cluster, const char *format, ...)
{
    struct arena arena = {0};
    va_list args;

    va_start(args, format);
    cluster->config.notice(cluster->config.context, arena_vprintf(&arena, format, args));
    va_end(args);
    arena_free(&arena);
}

void client_listen(rd_kafka_queue_t *queue, int event_fd)
{
    const eventfd_t one = 1;

    rd_kafka_queue_io_event_enable(queue, event_fd, &one, sizeof one);
}

int64_t client_deadline(const struct cluster *cluster)
{
    return clock_ms() + cluster->config.timeout_ms;
}

bool client_check(struct cluster *cluster, struct error *err)
{
    rd_kafka_poll(cluster->handle, 0);
    if (cancel_requested())
        return error_cancelled(err);
    return trouble_update(cluster) || trouble_give_up(cluster, err);
}

static bool may_go_on_waiting(struct cluster *cluster, int64_t deadline, struct error *err)
{
    return client_check(cluster, err) && (clock_ms() < deadline || trouble_give_up(cluster, err));
}

static void on_error(rd_kafka_t *handle, int code, const char *reason, void *cluster)
{
    (void)handle;
    trouble_note(cluster, (rd_kafka_resp_err_t)code, reason);
}

static void on_log(const rd_kafka_t *handle, int level, const char *facility, const char *text)
{
    struct cluster *cluster = rd_kafka_opaque(handle);
    struct arena arena = {0};

    links_hear(cluster, level, facility, text);
    if (cluster->config.log)
        cluster->config.log(cluster->config.context,
                            arena_printf(&arena, "%s %d %s %s",
                                         timestamp_text(&arena, clock_epoch_ms()), level, facility,
                                         text));
    arena_free(&arena);
}

/* librdkafka asks for metadata as soon as it is connected, so this sends nothing itself. */
static bool await_first_answer(struct cluster *cluster, struct error *err)
{
    int64_t deadline = client_deadline(cluster);
    char *id;

    while (!(id = rd_kafka_clusterid(cluster->handle, CLIENT_POLL_MS)))
        if (!may_go_on_waiting(cluster, deadline, err))
            return false;
    rd_kafka_mem_free(cluster->handle, id);
    trouble_set_answered(cluster, true);
    return true;
}

bool client_start(struct cluster *cluster, rd_kafka_type_t type, rd_kafka_conf_t *conf,
                  struct error *err)
{
    char reason[sizeof err->cause];

    client_stop(cluster);
    rd_kafka_conf_set_opaque(conf, cluster);
    rd_kafka_conf_set_error_cb(conf, on_error);
    rd_kafka_conf_set_log_cb(conf, on_log);
    cluster->type = type;
    cluster->conf = rd_kafka_conf_dup(conf);
    trouble_set_answered(cluster, false);
    links_watch(conf, cluster->config.settings);
    cluster->handle = rd_kafka_new(type, conf, reason, sizeof reason);
    if (!cluster->handle) {
        rd_kafka_conf_destroy(conf);
        return error_fail(err, "the client settings are not valid") ||
               error_because(err, "%s", reason);
    }
    return await_first_answer(cluster, err);
}

bool client_restart(struct cluster *cluster, struct error *err)
{
    return client_start(cluster, cluster->type, rd_kafka_conf_dup(cluster->conf), err);
}

void client_stop(struct cluster *cluster)
{
    if (cluster->handle)
        rd_kafka_destroy_flags(cluster->handle, RD_KAFKA_DESTROY_F_NO_CONSUMER_CLOSE);
    if (cluster->conf)
        rd_kafka_conf_destroy(cluster->conf);
    cluster->handle = NULL;
    cluster->conf = NULL;
}

bool cluster_connect(struct cluster *cluster, enum cluster_purpose purpose, struct error *err)
{
    static const struct pair for_groups[] = {
        /* Without one, librdkafka crashes when it fetches commits while their coordinator moves. */
        {"group.id", "ktools-admin"},
        {"enable.auto.commit", "false"},
        /* Short replies shrink a window that Linux sizes, and a long one then stalls 200 ms. */
        {"socket.receive.buffer.bytes", "1048576"},
        /* For peek.c, which wants one record of each partition and never waits for more. */
        {"isolation.level", "read_committed"},
        {"auto.offset.reset", "error"},
        {"enable.partition.eof", "true"},
        {"fetch.wait.max.ms", "0"},
        {"fetch.queue.backoff.ms", "1"},
        {"max.partition.fetch.bytes", "65536"},
        {"queued.min.messages", "1"},
        {"queued.max.messages.kbytes", "2048"},
        {0},
    };
    static const struct pair for_topics[] = {{0}};
    rd_kafka_conf_t *conf =
        client_conf(cluster, purpose == FOR_GROUPS ? for_groups : for_topics, err);

    return conf && client_start(cluster, RD_KAFKA_CONSUMER, conf, err);
}

const rd_kafka_metadata_t *client_metadata(struct cluster *cluster, rd_kafka_topic_t *topic,
                                           struct error *err)
{
    int64_t deadline = client_deadline(cluster);
    const rd_kafka_metadata_t *metadata = NULL;
    int wait_ms = FIRST_METADATA_WAIT_MS;

    /* The call cannot be interrupted, so it waits longer only for a broker that proves slow. */
    for (;;) {
        rd_kafka_resp_err_t code =
            rd_kafka_metadata(cluster->handle, !topic, topic, &metadata, wait_ms);

        if (!code)
            return metadata;
        if (!may_go_on_waiting(cluster, deadline, err))
            return NULL;
        if (code == RD_KAFKA_RESP_ERR__TIMED_OUT)
            wait_ms = (int)max64(FIRST_METADATA_WAIT_MS,
                                 clock_left_ms(deadline, (int)min64(2L * wait_ms, INT_MAX)));
    }
}

bool cluster_is_stuck(const struct cluster *cluster)
{
    return cluster && cluster->stuck;
}

void cluster_free(struct cluster *cluster)
{
    if (!cluster)
        return;
    client_stop(cluster);
    trouble_free(&cluster->trouble);
    free(cluster);
}
