/* Small operations on text. Strings that are returned live in the arena that is passed. */
#pragma once

#include <stdint.h>

#include "base/buffer.h"
#include "base/list.h"

bool text_equal(const char *a, const char *b); /* NULL equals only NULL */
bool text_starts_with(const char *text, const char *prefix);

/* Without the spaces and control characters at either end. */
struct slice text_trim(struct slice text);

/* The trimmed parts between separators. There is always one; any may be empty. */
struct strings text_split(struct arena *arena, const char *text, char separator);
char *text_join(struct arena *arena, const struct strings *parts, const char *separator);

/* The size of the well-formed UTF-8 character that starts `bytes`, or 0 if there is none. */
size_t text_utf8_step(struct slice bytes);
bool text_is_utf8(struct slice bytes);

/* Steps over the next character of a string. A byte that is not UTF-8 stands for itself. */
uint32_t text_take_code_point(const char **text);
void text_add_character(struct buffer *out, uint32_t code_point);

/* As Java counts when it pads a column: in UTF-16 units. */
size_t text_length(struct slice text);

/* Adds text that cannot steer a terminal: control characters and stray bytes become \xNN. */
void text_add_visible(struct buffer *out, struct slice text);

/* One word for a POSIX shell, quoted only if it has to be. */
const char *text_shell_word(struct arena *arena, const char *text);

/* The candidate that `typed` is most likely a slip for, or NULL if none is close. */
const char *text_nearest(const char *typed, const struct strings *candidates);

/* The byte that a backslash and this letter stand for: n, r, t, 0 or a backslash. Else -1. */
int text_unescape(char letter);

/* "s", unless the count is one. */
const char *text_plural(int64_t count);
