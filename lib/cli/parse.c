#include "cli/parse.h"

#include <ctype.h>

#include "base/text.h"
#include "cli/words.h"

struct parser {
    const struct tool *tool;
    struct arena *arena;
    struct LIST_OF(struct word) given; /* each option once */
};

static const struct word *find_given(const struct parser *parser, const char *name)
{
    for_each (word, &parser->given)
        if (text_equal(word->option->name, name))
            return word;
    return NULL;
}

static bool refuse_unknown(const struct parser *parser, const struct word *word, struct error *err)
{
    const char *typed = arena_copy(parser->arena, word->name);
    struct strings names = {0};

    for (const struct option_spec *option = NULL;
         (option = tool_next_option(parser->tool, option));)
        if (!option->refusal)
            *list_add(parser->arena, &names) = option->name;

    const char *nearest = text_nearest(typed, &names);
    return error_usage(err, "--%s is not a recognized option", typed) ||
           (nearest && error_hint(err, "Did you mean --%s?", nearest));
}

static bool refuse_together(const struct word *a, const struct word *b, struct error *err)
{
    return error_usage(err, "--%s and --%s cannot be specified together", a->spelled->name,
                       b->spelled->name);
}

static bool accept_option(struct parser *parser, const struct word *word, struct error *err)
{
    const struct option_spec *option = word->option;
    const struct word *earlier = find_given(parser, option->name);

    if (option->refusal)
        return error_usage(err, "--%s is no longer supported", option->name) ||
               error_hint(err, "%s", option->refusal);
    if (earlier && earlier->spelled != word->spelled)
        return refuse_together(earlier, word, err);
    if (earlier && (option->type == OPTION_NUMBER || option->type == OPTION_TEXT))
        return error_usage(err, "--%s can be given only once", word->spelled->name);
    for_each (other, &parser->given)
        if (other != earlier && (other->option->exclusive & option->exclusive))
            return refuse_together(other, word, err);
    if (!earlier)
        *list_add(parser->arena, &parser->given) = *word;
    return true;
}

/* "--list, --describe or --delete" */
static const char *name_actions(const struct parser *parser, unsigned actions)
{
    struct strings names = {0};

    for (const struct option_spec *option = NULL;
         (option = tool_next_option(parser->tool, option));)
        if (option->action & actions)
            *list_add(parser->arena, &names) = arena_printf(parser->arena, "--%s", option->name);
    if (names.count < 2)
        return text_join(parser->arena, &names, "");
    const char *last = names.items[--names.count];
    return arena_printf(parser->arena, "%s or %s", text_join(parser->arena, &names, ", "), last);
}

/* A tool without actions has one that every rule applies to. */
static bool find_action(const struct parser *parser, struct option_spec *action, struct error *err)
{
    size_t count = parser->tool->run != NULL;

    *action = (struct option_spec){.run = parser->tool->run, .action = ~0U};
    for_each (word, &parser->given) {
        if (word->option->run) {
            *action = *word->option;
            count++;
        }
    }
    if (count == 1)
        return true;
    error_usage(err, "Command must include exactly one action: %s", name_actions(parser, ~0U));
    for_each (word, &parser->given)
        if (!count && __builtin_popcount(word->option->allowed_with) == 1)
            error_hint(err, "--%s goes with %s.", word->spelled->name,
                       name_actions(parser, word->option->allowed_with));
    return false;
}

static bool check_rules(const struct parser *parser, const struct option_spec *action,
                        struct error *err)
{
    for_each (word, &parser->given) {
        const struct option_spec *option = word->option;

        if (option->allowed_with && !(option->allowed_with & action->action))
            return error_usage(err, "--%s cannot be used with --%s", word->spelled->name,
                               action->name) ||
                   error_hint(err, "It goes with %s.", name_actions(parser, option->allowed_with));
        if (option->needs && !find_given(parser, option->needs))
            return error_usage(err, "--%s needs --%s", word->spelled->name, option->needs);
    }
    for (const struct option_spec *option = NULL;
         (option = tool_next_option(parser->tool, option));)
        if ((option->required_with & action->action) && !find_given(parser, option->name))
            return error_usage(err, "Missing required argument --%s", option->name);
    return true;
}

/* Apache's tools ignore a stray word, which may be an option whose dashes an editor changed. */
static bool pass_over(const struct parser *parser, const struct option_spec *action,
                      const char *stray, struct strings *warnings, struct error *err)
{
    const char *shown = arena_printf(parser->arena, "%.*s%s", (int)strcspn(stray, "="), stray,
                                     strchr(stray, '=') ? "=..." : ""); /* it may be a password */
    const char *name = stray;

    while (*name && !isalpha((unsigned char)*name))
        name++;

    const struct option_spec *meant = tool_find_option(parser->tool, slice_of(name));
    if (meant && meant->strict)
        return error_usage(err, "'%s' is not an option", shown) ||
               error_hint(err, "Did you mean --%s?", meant->name);
    if (action->strict)
        return error_usage(err, "--%s does not know what to do with '%s'", action->name, shown);
    *list_add(parser->arena, warnings) =
        arena_printf(parser->arena, "ignoring the stray word '%s'", shown);
    return true;
}

bool cli_parse(const struct tool *tool, char *const *argv, void *args,
               struct invocation *invocation, struct arena *arena, struct error *err)
{
    struct parser parser = {.tool = tool, .arena = arena};
    struct words words = {.tool = tool, .next = argv};
    struct strings strays = {0};
    struct option_spec action;

    *invocation = (struct invocation){0};
    for (struct word word; words_next(&words, &word);) {
        if (!word.name.data && tool->takes_files)
            *list_add(arena, &invocation->files) = word.text;
        else if (!word.name.data)
            *list_add(arena, &strays) = word.text;
        else if (!word.option)
            return refuse_unknown(&parser, &word, err);
        else if (!accept_option(&parser, &word, err) || !word_store(&word, args, arena, err))
            return false;
        else if (word.value && !option_takes_value(word.option))
            *list_add(arena, &invocation->warnings) =
                arena_printf(arena, "--%s takes no value: it is on, and '%s' is ignored",
                             word.spelled->name, word.value);
    }
    if (!find_action(&parser, &action, err) || !check_rules(&parser, &action, err))
        return false;
    for_each (stray, &strays)
        if (!pass_over(&parser, &action, *stray, &invocation->warnings, err))
            return false;
    for_each (word, &parser.given)
        if (word->option->ignored_with & action.action)
            *list_add(arena, &invocation->warnings) = arena_printf(
                arena, "--%s has no effect with --%s", word->spelled->name, action.name);
    invocation->run = action.run;
    return true;
}

bool cli_mentions(const struct tool *tool, char *const *argv, const char *name)
{
    struct words words = {.tool = tool, .next = argv};

    for (struct word word; words_next(&words, &word);)
        if (word.option && text_equal(word.option->name, name))
            return true;
    return false;
}
