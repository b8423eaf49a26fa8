#include "base/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "base/memory.h"

enum {
    MATCH_LIMIT = 10 * 1000 * 1000,
    FIRST_STACK = 32 * 1024,
    LARGEST_STACK = 64 * 1024 * 1024,
};

struct regex {
    pcre2_code *code;
    pcre2_match_data *match;
    pcre2_match_context *limits;
    pcre2_jit_stack *stack;
    char pattern[];
};

struct regex *regex_compile(const char *pattern, enum regex_scope scope, struct error *err)
{
    uint32_t options = PCRE2_UTF | PCRE2_MATCH_INVALID_UTF | PCRE2_NEVER_BACKSLASH_C;
    size_t size = strlen(pattern);
    PCRE2_SIZE position;
    int fault;

    if (scope == REGEX_WHOLE)
        options |= PCRE2_ANCHORED | PCRE2_ENDANCHORED;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)pattern, size, options, &fault, &position, NULL);
    if (!code) {
        error_usage(err, "'%s' is not a valid regular expression", pattern);
        pcre2_get_error_message(fault, (PCRE2_UCHAR *)err->cause, sizeof err->cause);
        return NULL;
    }

    struct regex *regex = memory_new(1, sizeof *regex + size + 1);
    memcpy(regex->pattern, pattern, size + 1);
    regex->code = code;
    regex->match = memory_check(pcre2_match_data_create(1, NULL));
    regex->limits = memory_check(pcre2_match_context_create(NULL));
    regex->stack = pcre2_jit_stack_create(FIRST_STACK, LARGEST_STACK, NULL);
    pcre2_set_match_limit(regex->limits, MATCH_LIMIT);
    pcre2_set_heap_limit(regex->limits, LARGEST_STACK / 1024);
    pcre2_jit_stack_assign(regex->limits, NULL, regex->stack);
    pcre2_jit_compile(code, PCRE2_JIT_COMPLETE); /* if it cannot, pcre2_match() interprets */
    return regex;
}

enum regex_result regex_search(struct regex *regex, struct slice subject, struct slice *found)
{
    int result = pcre2_match(regex->code, (PCRE2_SPTR)subject.data, subject.size, 0, 0,
                             regex->match, regex->limits);

    if (result < 0)
        return result == PCRE2_ERROR_NOMATCH ? REGEX_NO_MATCH : REGEX_TOO_COSTLY;
    if (found) {
        const PCRE2_SIZE *bounds = pcre2_get_ovector_pointer(regex->match);

        *found = slice_between(subject.data + bounds[0], subject.data + bounds[1]);
    }
    return REGEX_MATCH;
}

bool regex_give_up(const struct regex *regex, struct error *err)
{
    return error_fail(err, "the regular expression '%s' backtracks too much", regex->pattern) ||
           error_hint(err, "Avoid nested repetition, such as (a+)+.");
}

void regex_free(struct regex *regex)
{
    if (!regex)
        return;
    pcre2_jit_stack_free(regex->stack);
    pcre2_match_context_free(regex->limits);
    pcre2_match_data_free(regex->match);
    pcre2_code_free(regex->code);
    free(regex);
}
