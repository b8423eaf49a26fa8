#include "model/topic_filter.h"

#include "base/regex.h"
#include "base/text.h"
#include "model/topic.h"

static bool is_quote(char c)
{
    return c == '"' || c == '\'';
}

static struct slice unquote(struct slice text)
{
    while (text.size > 0 && is_quote(text.data[0]))
        text = slice_between(text.data + 1, slice_end(text));
    while (text.size > 0 && is_quote(text.data[text.size - 1]))
        text.size--;
    return text;
}

/* Cuts at the commas that are outside every kind of bracket. */
static struct strings split_list(struct arena *arena, struct slice text)
{
    struct strings parts = {0};
    struct buffer part = {0};
    int depth = 0;
    bool in_count = false; /* as in a{1,3} */

    for (const char *at = text.data; at < slice_end(text); at++) {
        if (strchr("([{", *at) || strchr(")]}", *at)) {
            depth += strchr("([{", *at) ? 1 : -1;
            in_count = *at == '{';
        }
        if (*at == ',' && depth <= 0)
            *list_add(arena, &parts) = buffer_finish(&part, arena);
        else if (*at == ',' && !in_count)
            buffer_add_char(&part, '|');
        else if (*at != ' ')
            buffer_add_char(&part, *at);
    }
    *list_add(arena, &parts) = buffer_finish(&part, arena);
    return parts;
}

bool topic_filter_parse(struct topic_filter *filter, const char *text, struct arena *arena,
                        struct error *err)
{
    struct strings parts = split_list(arena, unquote(text_trim(slice_of(text))));
    struct strings patterns = {0};

    *filter = (struct topic_filter){0};
    for_each (part, &parts) {
        if (topic_name_is_legal(*part))
            *list_add(arena, &filter->names) = *part;
        else if (**part)
            *list_add(arena, &patterns) = *part;
    }
    list_sort_unique(&filter->names, compare_names);
    if (patterns.count > 0)
        filter->regex = regex_compile(text_join(arena, &patterns, "|"), REGEX_WHOLE, err);
    return patterns.count == 0 || filter->regex;
}

bool topic_filter_names(const struct topic_filter *filter, const char *topic)
{
    return list_find(&filter->names, &topic, compare_names) != NULL;
}

bool topic_filter_match(const struct topic_filter *filter, const char *topic, bool *matches,
                        struct error *err)
{
    *matches = topic_filter_names(filter, topic);
    if (*matches || !filter->regex)
        return true;

    enum regex_result result = regex_search(filter->regex, slice_of(topic), NULL);
    *matches = result == REGEX_MATCH;
    return result != REGEX_TOO_COSTLY || regex_give_up(filter->regex, err);
}

void topic_filter_free(struct topic_filter *filter)
{
    regex_free(filter->regex);
    filter->regex = NULL;
}
