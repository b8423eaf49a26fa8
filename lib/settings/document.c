#include "settings/document.h"

#include <stdlib.h>
#include <yaml.h>

#include "base/text.h"
#include "settings/setting.h"

#define QUOTING "A value that begins with a sign such as * & ! % @ or holds ': ' must be in quotes."

/* A node with what is known about it only while the document is read. */
struct part {
    const char *anchor;
    struct node node;
    size_t values;        /* how many it holds, with itself */
    struct node next_key; /* of a mapping that waits for that key's value */
    struct node merged;   /* the mappings after "<<" */
};

struct builder {
    struct arena *arena;
    const char *path;
    size_t line;
    struct part open[1 + DOCUMENT_MAX_DEPTH]; /* the first is the list of documents */
    size_t depth;
    struct LIST_OF(struct part) anchored;
    size_t values;
};

#define REFUSE(builder, ...) setting_refuse_line((builder)->path, (builder)->line, __VA_ARGS__)

const struct node *node_get(const struct node *map, const char *key)
{
    for_each (child, &map->children)
        if (text_equal(child->key, key))
            return child;
    return NULL;
}

static bool add_child(const struct builder *builder, struct node *parent, struct node child,
                      struct error *err)
{
    if (parent->children.count == DOCUMENT_MAX_ENTRIES)
        return REFUSE(builder, err, "there are more than %d entries", DOCUMENT_MAX_ENTRIES);
    *list_add(builder->arena, &parent->children) = child;
    return true;
}

static bool add_entry(const struct builder *builder, struct part *map, struct node node,
                      struct error *err)
{
    if (!map->next_key.text) {
        const struct node *earlier = node.text ? node_get(&map->node, node.text) : NULL;

        map->next_key = node;
        if (earlier)
            return REFUSE(builder, err, "this key is already on line %zu", earlier->line);
        return node.text || REFUSE(builder, err, "a key must be text") ||
               error_hint(err, "%s", QUOTING);
    }
    node.key = map->next_key.text;
    node.line = map->next_key.line;
    map->next_key.text = NULL;
    if (!text_equal(node.key, "<<"))
        return add_child(builder, &map->node, node, err);
    if (node.kind != NODE_LIST)
        return add_child(builder, &map->merged, node, err);
    for_each (item, &node.children)
        if (!add_child(builder, &map->merged, *item, err))
            return false;
    return true;
}

/* Puts a finished part into the one that is open. */
static bool attach(struct builder *builder, const struct part *part, struct error *err)
{
    struct part *parent = &builder->open[builder->depth];

    if (part->anchor && builder->anchored.count == DOCUMENT_MAX_ENTRIES)
        return REFUSE(builder, err, "there are more than %d anchors", DOCUMENT_MAX_ENTRIES);
    if (part->anchor)
        *list_add(builder->arena, &builder->anchored) = *part;
    parent->values += part->values;
    return parent->node.kind == NODE_MAP ? add_entry(builder, parent, part->node, err)
                                         : add_child(builder, &parent->node, part->node, err);
}

static bool count_values(struct builder *builder, size_t more, struct error *err)
{
    builder->values += more;
    return builder->values <= DOCUMENT_MAX_VALUES ||
           REFUSE(builder, err, "there are more than %d values, with the aliases written out",
                  DOCUMENT_MAX_VALUES);
}

static struct part new_part(const struct builder *builder, enum node_kind kind,
                            const yaml_char_t *anchor)
{
    return (struct part){.anchor = arena_strdup(builder->arena, (const char *)anchor),
                         .node = {.kind = kind, .line = builder->line},
                         .values = 1};
}

static bool take_scalar(struct builder *builder, const yaml_event_t *event, struct error *err)
{
    struct part part = new_part(builder, NODE_TEXT, event->data.scalar.anchor);
    const char *tag = (const char *)event->data.scalar.tag;

    part.node.text = arena_strdup(builder->arena, (const char *)event->data.scalar.value);
    if (tag && !text_equal(tag, YAML_STR_TAG))
        return REFUSE(builder, err, "YAML takes this ! for a tag") ||
               error_hint(err, "%s", QUOTING);
    if (strlen(part.node.text) < event->data.scalar.length)
        return REFUSE(builder, err, "a value holds \\0");
    part.values += event->data.scalar.length / DOCUMENT_VALUE_SIZE;
    return count_values(builder, part.values, err) && attach(builder, &part, err);
}

static bool take_alias(struct builder *builder, const char *name, struct error *err)
{
    for (size_t i = builder->anchored.count; i-- > 0;) {
        struct part part = builder->anchored.items[i];

        if (text_equal(part.anchor, name)) {
            part.anchor = NULL;
            return count_values(builder, part.values, err) && attach(builder, &part, err);
        }
    }
    return REFUSE(builder, err, "this alias has no anchor") || error_hint(err, "%s", QUOTING);
}

static bool open_part(struct builder *builder, struct part part, struct error *err)
{
    if (builder->depth == DOCUMENT_MAX_DEPTH)
        return REFUSE(builder, err, "it is nested more than %d deep", DOCUMENT_MAX_DEPTH);
    builder->open[++builder->depth] = part;
    return count_values(builder, 1, err);
}

static bool close_part(struct builder *builder, struct error *err)
{
    struct part *part = &builder->open[builder->depth--];

    for_each (map, &part->merged.children) {
        builder->line = map->line;
        if (map->kind != NODE_MAP)
            return REFUSE(builder, err, "<< takes a mapping");
        for_each (entry, &map->children)
            if (!node_get(&part->node, entry->key) && !add_child(builder, &part->node, *entry, err))
                return false;
    }
    return attach(builder, part, err);
}

static bool take_event(struct builder *builder, const yaml_event_t *event, struct error *err)
{
    builder->line = event->start_mark.line + 1;
    switch (event->type) {
    case YAML_DOCUMENT_START_EVENT:
        return !builder->values || REFUSE(builder, err, "a second document begins");
    case YAML_SCALAR_EVENT:
        return take_scalar(builder, event, err);
    case YAML_ALIAS_EVENT:
        return take_alias(builder, (const char *)event->data.alias.anchor, err);
    case YAML_SEQUENCE_START_EVENT:
        return open_part(builder, new_part(builder, NODE_LIST, event->data.sequence_start.anchor),
                         err);
    case YAML_MAPPING_START_EVENT:
        return open_part(builder, new_part(builder, NODE_MAP, event->data.mapping_start.anchor),
                         err);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        return close_part(builder, err);
    default:
        return true;
    }
}

static bool explain(struct builder *builder, const yaml_parser_t *parser, struct slice text,
                    struct error *err)
{
    builder->line = parser->problem_mark.line + 1;
    if (parser->error == YAML_READER_ERROR) { /* which has only an offset */
        builder->line = 1;
        for (size_t i = 0; i < parser->problem_offset && i < text.size; i++)
            builder->line += text.data[i] == '\n';
        return REFUSE(builder, err, "%s", parser->problem) || error_hint(err, "Save it as UTF-8.");
    }
    if (parser->context && parser->context_mark.line != parser->problem_mark.line)
        REFUSE(builder, err, "%s %s from line %zu", parser->problem, parser->context,
               parser->context_mark.line + 1);
    else
        REFUSE(builder, err, "%s", parser->problem);
    return error_hint(err, "Indent with spaces, not tabs. %s", QUOTING);
}

bool document_parse(struct arena *arena, const char *path, struct slice text, struct node *root,
                    struct error *err)
{
    struct builder builder = {.arena = arena, .path = path};
    const struct node *documents = &builder.open[0].node;
    yaml_parser_t parser;
    bool ok = true;

    if (!yaml_parser_initialize(&parser))
        abort(); /* out of memory */
    yaml_parser_set_input_string(&parser, (const unsigned char *)text.data, text.size);
    for (bool ended = false; ok && !ended;) {
        yaml_event_t event;

        ok = yaml_parser_parse(&parser, &event) ? take_event(&builder, &event, err)
                                                : explain(&builder, &parser, text, err);
        ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    *root = documents->children.count ? documents->children.items[0] : (struct node){.text = ""};
    return ok;
}
