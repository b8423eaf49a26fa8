#include "base/timestamp.h"

#include <ctype.h>
#include <inttypes.h>
#include <time.h>

#include "base/memory.h"
#include "base/text.h"

enum {
    SECOND = 1000,
    MINUTE = 60 * SECOND,
    HOUR = 60 * MINUTE,
    DAY = 24 * HOUR,
};

/* As milliseconds this is in 1973, and as seconds in the year 5138. */
static const int64_t least_epoch_ms = 100000000000;

static const struct unit {
    const char *name;
    int64_t ms;
} units[] = {{"d", DAY}, {"h", HOUR}, {"m", MINUTE}, {"s", SECOND}, {"ms", 1}};

/* Each take_ function moves past what it reads. */
static bool take_char(const char **at, char wanted)
{
    if (toupper((unsigned char)**at) != wanted)
        return false;
    ++*at;
    return true;
}

static int take_sign(const char **at)
{
    return take_char(at, '-') ? -1 : take_char(at, '+');
}

static struct number take_digits(const char **at, size_t most)
{
    struct slice digits = {*at, strspn(*at, "0123456789")};

    digits.size = digits.size < most ? digits.size : most;
    *at += digits.size;
    return number_parse(digits);
}

static bool take_field(const char **at, size_t digits, int largest, int *field)
{
    struct number number = take_digits(at, digits);

    *field = (int)number.value;
    return number.known && number.value <= largest;
}

/* The milliseconds of an optional fraction of a second. */
static int take_fraction(const char **at)
{
    int ms = 0;

    if (take_char(at, '.') || take_char(at, ','))
        for (int scale = 100; isdigit((unsigned char)**at); scale /= 10)
            ms += (*(*at)++ - '0') * scale;
    return ms;
}

static bool take_date(const char **at, int64_t *time)
{
    const char *start = *at;
    int year;
    int month;
    int day;

    if (!take_field(at, 4, 9999, &year) || *at != start + 4 || !take_char(at, '-') ||
        !take_field(at, 2, 12, &month) || !take_char(at, '-') || !take_field(at, 2, 31, &day))
        return false;

    struct tm date = {.tm_year = year - 1900, .tm_mon = month - 1, .tm_mday = day};
    *time = (int64_t)timegm(&date) * SECOND;
    return date.tm_mday == day && date.tm_mon == month - 1; /* timegm() moves a 30th of February */
}

static bool take_time_of_day(const char **at, int64_t *time)
{
    int hour;
    int minute;
    int second = 0;

    if (!take_field(at, 2, 23, &hour) || !take_char(at, ':') || !take_field(at, 2, 59, &minute))
        return false;
    if (take_char(at, ':')) {
        if (!take_field(at, 2, 59, &second))
            return false;
        *time += take_fraction(at);
    }
    *time += hour * HOUR + minute * MINUTE + second * SECOND;
    return true;
}

static bool take_zone(const char **at, int64_t *time)
{
    int64_t sign = take_char(at, 'Z') ? 0 : take_sign(at);
    int hour;
    int minute = 0;

    if (sign == 0)
        return true;
    if (!take_field(at, 2, 23, &hour))
        return false;
    if ((take_char(at, ':') || **at) && !take_field(at, 2, 59, &minute))
        return false;
    *time -= sign * (hour * HOUR + minute * MINUTE);
    return true;
}

struct number timestamp_parse_iso(const char *text)
{
    int64_t time = 0;
    bool ok = take_date(&text, &time);

    if (ok && (take_char(&text, 'T') || take_char(&text, ' ')))
        ok = take_time_of_day(&text, &time) && take_zone(&text, &time);
    return (struct number){ok && !*text, time};
}

static bool add_product(int64_t *sum, int64_t count, int64_t unit)
{
    int64_t product;

    return !__builtin_mul_overflow(count, unit, &product) &&
           !__builtin_add_overflow(*sum, product, sum);
}

/* One part of an ISO duration, such as 15M. Moves only if it is there. */
static bool take_duration_part(const char **at, char letter, int64_t unit, int64_t *sum)
{
    const char *next = *at;
    int64_t sign = take_sign(&next) < 0 ? -1 : 1;
    struct number count = take_digits(&next, SIZE_MAX);
    int fraction = unit == SECOND ? take_fraction(&next) : 0;

    if (!count.known || !take_char(&next, letter) || !add_product(sum, count.value, sign * unit) ||
        !add_product(sum, fraction, sign))
        return false;
    *at = next;
    return true;
}

struct number duration_parse_iso(const char *text)
{
    int64_t sign = take_sign(&text) < 0 ? -1 : 1;
    int64_t sum = 0;
    int64_t duration = 0;

    if (!take_char(&text, 'P'))
        return (struct number){0};
    bool ok = take_duration_part(&text, 'D', DAY, &sum);
    if (take_char(&text, 'T')) {
        ok = take_duration_part(&text, 'H', HOUR, &sum);
        ok |= take_duration_part(&text, 'M', MINUTE, &sum);
        ok |= take_duration_part(&text, 'S', SECOND, &sum);
    }
    ok = ok && !*text && add_product(&duration, sum, sign);
    return (struct number){ok, duration};
}

/* One or more counts with their units, such as 1h30m. */
static struct number parse_age(const char *text)
{
    int64_t age = 0;

    do {
        struct number count = take_digits(&text, SIZE_MAX);
        const struct unit *unit = NULL;

        for (size_t i = 0; i < COUNT_OF(units); i++)
            if (text_starts_with(text, units[i].name))
                unit = &units[i]; /* "ms" comes after "m", so it wins */
        if (!count.known || !unit || !add_product(&age, count.value, unit->ms))
            return (struct number){0};
        text += strlen(unit->name);
    } while (*text);
    return number_of(age);
}

bool timestamp_parse(const char *flag, const char *text, int64_t now, int64_t *time,
                     struct error *err)
{
    struct number epoch = number_parse(slice_of(text));
    struct number age = parse_age(text);
    struct number iso = timestamp_parse_iso(text);

    if (epoch.known && epoch.value > 0 && epoch.value < least_epoch_ms)
        return error_usage(err, "%s %s looks like seconds, but epoch times are in milliseconds",
                           flag, text) ||
               error_hint(err, "Add 000 to epoch seconds. A date is written 2026-03-01, and an age "
                               "has a unit: s, m, h or d.");
    if (epoch.known && epoch.value >= 0)
        *time = epoch.value;
    else if (age.known || iso.known)
        *time = max64(0, age.known ? now - age.value : iso.value);
    else
        return error_usage(err, "%s needs a time, not '%s'", flag, text) ||
               error_hint(err, "Write it as 2026-03-01T12:00:00Z, as epoch milliseconds, or as an "
                               "age such as 15m.");
    return true;
}

const char *timestamp_text(struct arena *arena, int64_t time)
{
    int ms = (int)((time % SECOND + SECOND) % SECOND);
    time_t seconds = time / SECOND - (time % SECOND < 0);
    struct tm utc = {0};
    char text[64];

    gmtime_r(&seconds, &utc);
    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%S", &utc);
    return arena_printf(arena, "%s.%03dZ", text, ms);
}

const char *duration_text(struct arena *arena, int64_t duration)
{
    const struct unit *unit = units;

    while (unit->ms > 1 && duration < unit->ms)
        unit++;

    int64_t whole = duration / unit->ms;
    int64_t rest = unit->ms > SECOND ? duration % unit->ms / unit[1].ms : 0;
    if (rest == 0)
        return arena_printf(arena, "%" PRId64 "%s", whole, unit->name);
    return arena_printf(arena, "%" PRId64 "%s%" PRId64 "%s", whole, unit->name, rest, unit[1].name);
}
