/* The input is a command line, with a NUL between its words. */
#include "fuzz.h"

#include "cli/complete.h"
#include "cli/parse.h"

struct args {
    bool flag;
    struct number count;
    const char *text;
    const char *choice;
    struct strings list;
    struct pairs pairs;
};

#define ARG(member) OPTION_FIELD(struct args, member)

static bool act(struct app *app, const void *args, struct error *err)
{
    return app && args && err;
}

static const struct option_spec options[] = {
    {.name = "go", .run = act, .action = 1},
    {.name = "do", .run = act, .action = 2},
    {.name = "flag", .letter = "f", ARG(flag), .allowed_with = 1, .exclusive = 1},
    {.name = "count", ARG(count), .metavar = "N", .min = 1, .max = 9, .implied = "2"},
    {.name = "text", ARG(text), .metavar = "T", .required_with = 2, .exclusive = 1},
    {.name = "choice", ARG(choice), .metavar = "C", .choices = WORDS("a", "b"), .needs = "count"},
    {0},
};

static const struct option_spec shared[] = {
    {.name = "list", ARG(list), .metavar = "L"},
    {.name = "pairs", ARG(pairs), .metavar = "K=V"},
    {.name = "p", .same_as = "pairs"},
    {.name = "old", .refusal = "Use --go."},
    {0},
};

static const struct tool tool = {.name = "tool", .options = options, .shared_options = shared};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    struct LIST_OF(char *) words = {0};
    char *line = arena_copy(&arena, (struct slice){(const char *)data, size});
    struct args args = {0};
    struct invocation invocation;
    struct error err;

    for (size_t at = 0; at < size; at += strlen(line + at) + 1)
        *list_add(&arena, &words) = line + at;
    *list_add(&arena, &words) = NULL;

    if (cli_parse(&tool, words.items, &args, &invocation, &arena, &err))
        require(invocation.run && !(args.flag && args.text) && number_or(args.count, 1) >= 1 &&
                number_or(args.count, 1) <= 9);
    else
        require(err.kind == ERROR_USAGE);
    require(cli_complete(&tool, words.items, &(struct args){0}, &arena).prefix);
    arena_free(&arena);
    return 0;
}
