/*
 * Why the cluster does not answer. A call on a broken connection only times out, so the cause is
 * worked out from the links and kept here. The user hears of it once, and only if it is in the way:
 * one dead server among several, or a connection that comes back, is not. For this folder alone.
 */
#pragma once

#include "cluster/links.h"

struct trouble {
    struct links links;
    struct cause cause;       /* the best explanation, as of trouble_update() */
    unsigned announced_steps; /* a bit for each step whose failure the user has heard of */
    bool impatient;           /* give up at once, where others would hear "still trying" */
};

/* Takes an error event. */
void trouble_note(struct cluster *cluster, rd_kafka_resp_err_t code, const char *reason);

/* Renews the cause, and may give the user a notice. False if trying again cannot help. */
bool trouble_update(struct cluster *cluster);

/* False for a new handle; true once a bootstrap server has answered it. */
void trouble_set_answered(struct cluster *cluster, bool answered);

/* The error for a wait that ends without an answer. Returns false. */
bool trouble_give_up(const struct cluster *cluster, struct error *err);

/* After the handle is gone. */
void trouble_free(struct trouble *trouble);
