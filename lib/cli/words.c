#include "cli/words.h"

#include <inttypes.h>
#include <strings.h>

#include "base/text.h"

static bool looks_like_option(const char *text)
{
    return text[0] == '-' && text[1] != '\0';
}

bool words_next(struct words *words, struct word *word)
{
    if (!words->options_ended && text_equal(*words->next, "--")) {
        words->options_ended = true;
        words->next++;
    }
    if (!*words->next)
        return false;
    *word = (struct word){.text = *words->next++};
    if (words->options_ended || !looks_like_option(word->text))
        return true;

    const char *name = word->text + (word->text[1] == '-' ? 2 : 1);
    const char *end = strchrnul(name, '=');
    word->name = slice_between(name, end);
    word->value = *end ? end + 1 : NULL;
    word->spelled = tool_find_option(words->tool, word->name);
    if (!word->spelled)
        return true;

    word->option = tool_resolve_option(words->tool, word->spelled);
    if (option_takes_value(word->option) && !word->value && *words->next &&
        !(word->option->implied && looks_like_option(*words->next)))
        word->value = *words->next++;
    return true;
}

/* Replaces the value by the choice as the table spells it. */
static bool choose(const struct word *word, const char **value, struct arena *arena,
                   struct error *err)
{
    struct strings choices = {0};

    for (const char *const *choice = word->option->choices; *choice; choice++) {
        if (strcasecmp(*choice, *value) == 0) {
            *value = *choice;
            return true;
        }
        *list_add(arena, &choices) = *choice;
    }
    return error_usage(err, "--%s cannot be '%s'", word->spelled->name, *value) ||
           error_hint(err, "Choose one of: %s.", text_join(arena, &choices, ", "));
}

static bool store_number(const struct word *word, const char *value, struct number *number,
                         struct error *err)
{
    const struct option_spec *option = word->option;

    *number = number_parse(slice_of(value));
    if (!number->known)
        return error_usage(err, "--%s needs a whole number, not '%s'", word->spelled->name, value);
    if (option->max && (number->value < option->min || number->value > option->max))
        return error_usage(err, "--%s must be between %" PRId64 " and %" PRId64 ", not %s",
                           word->spelled->name, option->min, option->max, value);
    return true;
}

static void store_pair(const char *value, struct pairs *pairs, struct arena *arena)
{
    const char *end = strchrnul(value, '=');

    pairs_set(arena, pairs, arena_copy(arena, slice_between(value, end)), *end ? end + 1 : "");
}

bool word_store(const struct word *word, void *args, struct arena *arena, struct error *err)
{
    const struct option_spec *option = word->option;
    const char *value = word->value;
    void *member = (char *)args + option->offset;

    if (!option_takes_value(option)) {
        if (option->type == OPTION_SWITCH)
            *(bool *)member = true;
        return true;
    }
    if (option->implied && !(value && *value))
        value = option->implied;
    if (!value)
        return error_usage(err, "--%s needs a value: %s", word->spelled->name, option->metavar);
    if (option->choices && !choose(word, &value, arena, err))
        return false;

    if (option->type == OPTION_NUMBER)
        return store_number(word, value, member, err);
    if (option->type == OPTION_TEXT)
        *(const char **)member = value;
    else if (option->type == OPTION_LIST)
        *list_add(arena, (struct strings *)member) = value;
    else
        store_pair(value, member, arena);
    return true;
}
