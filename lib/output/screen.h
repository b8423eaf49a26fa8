/* A view that fills the terminal and is redrawn in place. There is one at a time, on stdout. */
#pragma once

#include "output/output.h"

/* Switches to the alternate screen. A fatal signal and Ctrl-Z also switch back. */
void screen_open(void);
void screen_close(void);

/* Replaces the screen by the lines that wait in `out`, cut to fit. The first is the title. */
bool screen_draw(struct output *out, struct error *err);

/* True once after each resize or resumption. These also end a cancel_poll(). */
bool screen_needs_redraw(void);
