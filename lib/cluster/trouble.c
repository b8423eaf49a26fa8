#include "cluster/trouble.h"

#include "base/clock.h"
#include "base/text.h"
#include "cluster/client.h"

enum {
    /* By then a cluster no longer lists a broker that died, so this one is alive and cut off. */
    LASTING_MS = 20000,
};

struct outlook {
    const struct link *telling; /* the link whose cause explains most, or NULL */
    bool blocked;               /* that cause is in the user's way */
};

static struct outlook bootstrap_outlook(const struct links *links)
{
    struct outlook outlook = {.blocked = true};

    for_each (link, links) {
        if (link->id != LINK_BOOTSTRAP)
            continue;
        outlook.blocked = outlook.blocked && link_is_stuck(link);
        if (link->cause.text[0] &&
            (!outlook.telling || link->cause.step > outlook.telling->cause.step))
            outlook.telling = link;
    }
    return outlook;
}

static struct outlook brokers_outlook(const struct links *links)
{
    struct outlook outlook = {0};
    bool hope = false;

    for_each (link, links)
        hope = hope ||
               (link->id != LINK_BOOTSTRAP && link->state != LINK_DOWN && !link_is_stuck(link));
    for_each (link, links)
        if (!outlook.telling && link->id != LINK_BOOTSTRAP && link_is_stuck(link) &&
            !(hope && link->state == LINK_DOWN))
            outlook.telling = link;
    outlook.blocked =
        outlook.telling && (!hope || clock_ms() - outlook.telling->failing_since >= LASTING_MS);
    return outlook;
}

/* Returns whether the cause is in the way. */
static bool renew_cause(struct trouble *trouble)
{
    const struct links *links = links_lock(&trouble->links);
    struct outlook outlook = links->answered ? brokers_outlook(links) : bootstrap_outlook(links);
    const struct link *link = outlook.telling;

    if (links->fatal.fatal || !link) {
        trouble->cause = links->fatal;
    } else {
        trouble->cause = link->cause;
        if (link->id != LINK_BOOTSTRAP && !link->was_up)
            cause_blame_advertised(&trouble->cause, link->id, link->address);
    }
    links_unlock();
    return link && outlook.blocked;
}

static void announce(struct cluster *cluster, const struct cause *cause)
{
    struct trouble *trouble = &cluster->trouble;

    if (trouble->announced_steps & 1U << cause->step)
        return;
    trouble->announced_steps |= 1U << cause->step;
    client_notice(cluster, "%s; still trying%s%s", cause->text, cause->hint ? ". " : "",
                  cause->hint ? cause->hint : "");
}

bool trouble_update(struct cluster *cluster)
{
    struct trouble *trouble = &cluster->trouble;
    bool blocked = renew_cause(trouble);

    if (trouble->cause.fatal || (blocked && trouble->impatient))
        return false;
    if (blocked)
        announce(cluster, &trouble->cause);
    return true;
}

/* All but a missing token is known from the links already. */
void trouble_note(struct cluster *cluster, rd_kafka_resp_err_t code, const char *reason)
{
    if (code == RD_KAFKA_RESP_ERR__AUTHENTICATION &&
        text_starts_with(reason, "Failed to acquire")) {
        struct cause cause = cause_of_missing_token(reason);
        struct links *links = links_lock(&cluster->trouble.links);
        bool renewal = links->answered; /* the old token may last until the next attempt */

        if (!renewal)
            links->fatal = cause;
        links_unlock();
        if (renewal)
            announce(cluster, &cause);
    }
    trouble_update(cluster);
}

void trouble_set_answered(struct cluster *cluster, bool answered)
{
    struct links *links = links_lock(&cluster->trouble.links);

    links->answered = answered;
    for_each (link, links) {
        if (link->id == LINK_BOOTSTRAP) {
            link->failures = 0;
            link->cause = (struct cause){0};
        }
    }
    links_unlock();
    renew_cause(&cluster->trouble);
}

bool trouble_give_up(const struct cluster *cluster, struct error *err)
{
    const struct cause *cause = &cluster->trouble.cause;

    error_fail(err, "could not %s the cluster at %s", cause->fatal ? "connect to" : "reach",
               cluster->config.settings->bootstrap);
    if (cause->exception || !cluster->trouble.impatient)
        err->exception = cause->exception ? cause->exception : "TimeoutException";
    if (cause->hint)
        error_hint(err, "%s", cause->hint);
    return error_because(err, "%s", cause->text[0] ? cause->text : "no broker answered in time");
}

void trouble_free(struct trouble *trouble)
{
    arena_free(&trouble->links.arena);
}
