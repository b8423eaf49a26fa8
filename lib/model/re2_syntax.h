/* The syntax of RE2/J, with which brokers compile the subscription patterns of KIP-848. */
#pragma once

/* NULL if the pattern is valid; else the first flaw, as static text in RE2/J's words. */
const char *re2_syntax_flaw(const char *pattern);
