/* The option table as something to read. */
#pragma once

#include "base/buffer.h"
#include "cli/tool.h"

void cli_help(const struct tool *tool, struct buffer *out);

/* The manual page, in roff. */
void cli_man_page(const struct tool *tool, const char *version, struct buffer *out);
