/* librdkafka's reasons for a failed connection, in plain words. For this folder alone. */
#pragma once

#include "cluster/check.h"

struct cause {
    char text[400];        /* empty if none is known */
    const char *exception; /* static, or NULL */
    const char *hint;      /* static, or NULL */
    enum connection_step step;
    bool fatal;             /* trying again cannot help */
    bool slow;              /* each attempt takes long, so do not wait for several */
    bool before_connecting; /* the steps before `step` were not tried */
};

/*
 * A broker that hangs up never says why. Before the cluster has `answered`, the moment tells what
 * is probably wrong with the settings; afterwards it is just a broker going away.
 */
struct cause cause_of_failure(const struct settings *settings, const char *address,
                              const char *reason, bool answered);

/* `code` is one of OpenSSL's X509_V_ERR. */
struct cause cause_of_certificate(const char *address, int code);

struct cause cause_of_missing_token(const char *reason);

/* Restates a cause for a broker that has never been reached at the address it advertises. */
void cause_blame_advertised(struct cause *cause, int32_t id, const char *address);
