/* The cluster's callbacks, whose context is the app. For this folder alone. */
#pragma once

void report_notice(void *app, const char *text);

/* Safe from any thread. */
void report_log(void *app, const char *text);
