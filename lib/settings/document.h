/* A YAML document as a tree whose leaves are all text: 007 and no are not a number and a truth. */
#pragma once

#include "base/error.h"
#include "base/list.h"

enum {
    DOCUMENT_MAX_SIZE = 1024 * 1024,
    DOCUMENT_MAX_DEPTH = 16,
    DOCUMENT_MAX_VALUES = 100000, /* counting each alias as all that it stands for */
    DOCUMENT_VALUE_SIZE = 64,     /* a long text counts as a value for each so many bytes */
    DOCUMENT_MAX_ENTRIES = 2000,  /* in one mapping or list; also the limit on anchors */
};

enum node_kind {
    NODE_TEXT,
    NODE_LIST,
    NODE_MAP,
};

struct node {
    enum node_kind kind;
    const char *key; /* in a mapping, where no two are the same */
    size_t line;
    const char *text;
    struct LIST_OF(struct node) children;
};

/* Aliases and "<<" are resolved. An empty document is empty text. `path` is a name for errors. */
bool document_parse(struct arena *arena, const char *path, struct slice text, struct node *root,
                    struct error *err);

/* NULL if the mapping has no such key. */
const struct node *node_get(const struct node *map, const char *key);
