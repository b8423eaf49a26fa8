#include "cli/complete.h"

#include "cli/words.h"

static void offer_options(const struct tool *tool, unsigned action, struct completion *completion,
                          struct arena *arena)
{
    for (const struct option_spec *option = NULL; (option = tool_next_option(tool, option));) {
        const struct option_spec *meaning = tool_resolve_option(tool, option);
        bool fits = !action ||
                    (!meaning->run && (!meaning->allowed_with || (meaning->allowed_with & action)));

        if (fits && !option->refusal)
            *list_add(arena, &completion->candidates) = arena_printf(arena, "--%s", option->name);
    }
}

static void offer_values(const struct option_spec *option, struct completion *completion,
                         struct arena *arena)
{
    for (const char *const *value = option->choices ? option->choices : option->suggestions;
         value && *value; value++)
        *list_add(arena, &completion->candidates) = *value;
    completion->source = option->complete;
    completion->is_key = option->metavar && strchr(option->metavar, '=');
}

struct completion cli_complete(const struct tool *tool, char *const *argv, void *args,
                               struct arena *arena)
{
    struct completion completion = {.lead = "", .prefix = ""};
    struct words words = {.tool = tool, .next = argv};
    struct word word = {.text = ""};
    struct error ignored;
    unsigned action = 0;

    while (words_next(&words, &word) && *words.next) {
        if (word.option) {
            word_store(&word, args, arena, &ignored);
            action |= word.option->action;
        }
    }

    if (word.option && word.value) {
        if (*slice_end(word.name) == '=')
            completion.lead = arena_copy(arena, slice_between(word.text, word.value));
        completion.prefix = word.value;
        offer_values(word.option, &completion, arena);
    } else if (word.text[0] != '-' && tool->takes_files) {
        completion.source = COMPLETE_FILES;
    } else {
        completion.prefix = words.options_ended ? "--" : word.text;
        offer_options(tool, action, &completion, arena);
    }
    return completion;
}
