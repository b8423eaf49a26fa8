#include "model/re2_syntax.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/regex.h"
#include "base/text.h"

enum {
    MOST_REPEATS = 1000,
    LAST_CODE_POINT = 0x10ffff,
};

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

static const char bad_escape[] = "invalid escape sequence";
static const char bad_range[] = "invalid character class range";
static const char bad_name[] = "invalid named capture";

struct scanner {
    const char *at;
    const char *flaw;
    size_t depth;      /* of open groups */
    bool has_operand;  /* something comes before, to be repeated */
    bool after_repeat; /* and that is a repetition itself */
    struct arena arena;
    struct strings names; /* of groups */
};

static long flaw(struct scanner *scanner, const char *text)
{
    if (!scanner->flaw)
        scanner->flaw = text;
    return -1;
}

static bool take(struct scanner *scanner, const char *text)
{
    bool found = text_starts_with(scanner->at, text);

    scanner->at += found ? strlen(text) : 0;
    return found;
}

/* `words` has a space before and after each. */
static bool is_among(struct scanner *scanner, struct slice word, const char *words)
{
    const char *text = arena_copy(&scanner->arena, word);

    return !strchr(text, ' ') && strstr(words, arena_printf(&scanner->arena, " %s ", text));
}

static long take_digits(struct scanner *scanner, int base, size_t least, size_t most)
{
    long value = 0;
    size_t count = 0;

    for (; count < most && value <= LAST_CODE_POINT; count++, scanner->at++) {
        const char digit[] = {*scanner->at, '\0'};
        char *end;
        long worth = strtol(digit, &end, base);

        if (end == digit)
            break;
        value = value * base + worth;
    }
    return count < least || value > LAST_CODE_POINT ? flaw(scanner, bad_escape) : value;
}

/* An escape that stands for one character. One digit alone would be a back-reference. */
static long take_escape(struct scanner *scanner)
{
    static const char controls[] = "abtnvfr"; /* from 7 on */
    char first = *++scanner->at;

    if (!first)
        return flaw(scanner, "trailing backslash at end of expression");
    if (isdigit((unsigned char)first))
        return take_digits(scanner, 8, first == '0' ? 1 : 2, 3);
    if (take(scanner, "x{")) {
        long value = take_digits(scanner, 16, 1, SIZE_MAX);

        return take(scanner, "}") ? value : flaw(scanner, bad_escape);
    }
    if (take(scanner, "x"))
        return take_digits(scanner, 16, 2, 2);

    long point = text_take_code_point(&scanner->at);
    if (first != 'b' && strchr(controls, first))
        return '\a' + (strchr(controls, first) - controls);
    return strchr(LETTERS, first) ? flaw(scanner, bad_escape) : point;
}

/* PCRE2 has the list of scripts, but also takes them in any case and by their short names. */
static bool is_script(struct scanner *scanner, struct slice name)
{
    const char *text = arena_copy(&scanner->arena, name);
    struct error ignored;

    if (!isupper((unsigned char)*text) || strspn(text, LETTERS "_") < name.size ||
        !strpbrk(text, "abcdefghijklmnopqrstuvwxyz"))
        return false;
    if (name.size == 4)
        return is_among(scanner, name, " Ahom Cham Lisu Miao Modi Newa Thai ");

    struct regex *regex =
        regex_compile(arena_printf(&scanner->arena, "\\p{sc=%s}", text), REGEX_WHOLE, &ignored);
    bool known = regex != NULL;
    regex_free(regex);
    return known;
}

static void take_unicode_class(struct scanner *scanner)
{
    static const char categories[] = " Any C Cc Cf Co Cs L Ll Lm Lo Lt Lu M Mc Me Mn N Nd Nl No P "
                                     "Pc Pd Pe Pf Pi Po Ps S Sc Sk Sm So Z Zl Zp Zs ";
    bool braced = take(scanner, "{");

    if (braced)
        take(scanner, "^");

    struct slice name = {scanner->at, braced ? strcspn(scanner->at, "}") : strnlen(scanner->at, 1)};
    scanner->at += name.size;
    if ((braced && !take(scanner, "}")) ||
        !(is_among(scanner, name, categories) || is_script(scanner, name)))
        flaw(scanner, bad_range);
}

/* \d, \pL and their like. */
static bool take_class_escape(struct scanner *scanner)
{
    const char *at = scanner->at;

    if (at[0] != '\\' || !at[1] || !strchr("dDsSwWpP", at[1]))
        return false;
    scanner->at += 2;
    if (tolower((unsigned char)at[1]) == 'p')
        take_unicode_class(scanner);
    return true;
}

static bool take_posix_class(struct scanner *scanner)
{
    static const char names[] =
        " alnum alpha ascii blank cntrl digit graph lower print punct space upper word xdigit ";
    const char *end = text_starts_with(scanner->at, "[:") ? strstr(scanner->at + 1, ":]") : NULL;

    if (!end)
        return false;
    scanner->at += 2;
    take(scanner, "^");
    if (end < scanner->at || !is_among(scanner, slice_between(scanner->at, end), names))
        flaw(scanner, bad_range);
    scanner->at = end + 2;
    return true;
}

static long take_class_character(struct scanner *scanner)
{
    if (!*scanner->at)
        return flaw(scanner, "missing closing ]");
    return *scanner->at == '\\' ? take_escape(scanner) : (long)text_take_code_point(&scanner->at);
}

/* A ] that comes first is a member. */
static void take_class(struct scanner *scanner)
{
    take(scanner, "^");
    do {
        if (take_posix_class(scanner) || take_class_escape(scanner))
            continue;

        long low = take_class_character(scanner);
        if (!text_starts_with(scanner->at, "-]") && take(scanner, "-") &&
            take_class_character(scanner) < low)
            flaw(scanner, bad_range);
    } while (!scanner->flaw && !take(scanner, "]"));
}

static void take_group_name(struct scanner *scanner)
{
    struct slice name = {scanner->at, strspn(scanner->at, LETTERS DIGITS "_")};
    const char *text = arena_copy(&scanner->arena, name);

    scanner->at += name.size;
    if (!name.size || !take(scanner, ">"))
        flaw(scanner, bad_name);
    else if (strings_contain(&scanner->names, text))
        flaw(scanner, "duplicate capture group name");
    *list_add(&scanner->arena, &scanner->names) = text;
}

/* After "(?": flags such as i-s, then ":" to open a group or ")" not to. Returns which. */
static bool take_flags(struct scanner *scanner)
{
    size_t cleared = 1;

    scanner->at += strspn(scanner->at, "imsU");
    if (take(scanner, "-")) {
        cleared = strspn(scanner->at, "imsU");
        scanner->at += cleared;
    }

    bool opens = take(scanner, ":");
    if (!cleared || !(opens || take(scanner, ")")))
        flaw(scanner, "invalid or unsupported Perl syntax");
    return opens;
}

static void open_group(struct scanner *scanner)
{
    if (take(scanner, "?P<") || take(scanner, "?<"))
        take_group_name(scanner);
    else if (take(scanner, "?") && !take_flags(scanner))
        return;
    scanner->depth++;
    scanner->has_operand = false;
}

/* -1 unless there is a count. It has no leading zero. */
static long take_count(struct scanner *scanner)
{
    size_t size = strspn(scanner->at, DIGITS);
    long count = size && (size == 1 || *scanner->at != '0') ? strtol(scanner->at, NULL, 10) : -1;

    scanner->at += size;
    return count;
}

/* Anything but {N}, {N,} and {N,M} is plain text, and is not taken. */
static bool take_bounds(struct scanner *scanner)
{
    const char *start = scanner->at;
    long least = take(scanner, "{") ? take_count(scanner) : -1;
    long most =
        least >= 0 && take(scanner, ",") && *scanner->at != '}' ? take_count(scanner) : least;

    if (most < 0 || !take(scanner, "}")) {
        scanner->at = start;
        return false;
    }
    if (least > most || most > MOST_REPEATS)
        flaw(scanner, "invalid repeat count");
    return true;
}

static bool take_repeat(struct scanner *scanner)
{
    if (!take(scanner, "*") && !take(scanner, "+") && !take(scanner, "?") && !take_bounds(scanner))
        return false;
    take(scanner, "?");
    if (scanner->after_repeat)
        flaw(scanner, "invalid nested repetition operator");
    if (!scanner->has_operand)
        flaw(scanner, "missing argument to repetition operator");
    return true;
}

static void take_quotation(struct scanner *scanner)
{
    while (*scanner->at && !take(scanner, "\\E")) {
        text_take_code_point(&scanner->at);
        scanner->has_operand = true;
    }
}

static void take_operand(struct scanner *scanner)
{
    if (take(scanner, ")")) {
        if (scanner->depth-- == 0)
            flaw(scanner, "regexp/syntax: internal error");
    } else if (take(scanner, "[")) {
        take_class(scanner);
    } else if (!take(scanner, "\\A") && !take(scanner, "\\b") && !take(scanner, "\\B") &&
               !take(scanner, "\\z") && !take_class_escape(scanner)) {
        take_class_character(scanner);
    }
    scanner->has_operand = true;
}

static void take_other(struct scanner *scanner)
{
    if (take(scanner, "("))
        open_group(scanner);
    else if (take(scanner, "|"))
        scanner->has_operand = false;
    else if (take(scanner, "\\Q"))
        take_quotation(scanner);
    else
        take_operand(scanner);
}

const char *re2_syntax_flaw(const char *pattern)
{
    struct scanner scanner = {.at = pattern};

    while (*scanner.at && !scanner.flaw) {
        /* RE2/J takes a { that opens no count for a repetition, as far as what follows goes. */
        bool repeats = strchr("*+?{", *scanner.at) != NULL;

        if (!take_repeat(&scanner))
            take_other(&scanner);
        scanner.after_repeat = repeats;
    }
    if (scanner.depth)
        flaw(&scanner, "missing closing )");
    arena_free(&scanner.arena);
    return scanner.flaw;
}
