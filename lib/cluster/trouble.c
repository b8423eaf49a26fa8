#include "cluster/trouble.h"

#include <stdio.h>

#include "cluster/client.h"

void trouble_note(struct cluster *cluster, rd_kafka_resp_err_t code, const char *reason)
{
    struct trouble *trouble = &cluster->trouble;
    bool fatal = code == RD_KAFKA_RESP_ERR__AUTHENTICATION || code == RD_KAFKA_RESP_ERR__SSL;

    if (trouble->fatal ||
        !(fatal || code == RD_KAFKA_RESP_ERR__TRANSPORT || code == RD_KAFKA_RESP_ERR__RESOLVE))
        return;
    snprintf(trouble->cause, sizeof trouble->cause, "%s", reason);
    trouble->fatal = fatal;
    if (!fatal && !trouble->announced)
        client_notice(cluster, "%s; still trying", trouble->cause);
    trouble->announced = true;
}

void trouble_reached(struct cluster *cluster)
{
    cluster->trouble.cause[0] = '\0';
}

bool trouble_give_up(const struct cluster *cluster, struct error *err)
{
    error_fail(err, "could not reach the cluster at %s", cluster->config.settings->bootstrap);
    err->exception = cluster->trouble.fatal ? "AuthenticationException" : "TimeoutException";
    return error_because(err, "%s",
                         cluster->trouble.cause[0] ? cluster->trouble.cause
                                                   : "no broker answered in time");
}
