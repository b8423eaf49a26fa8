/*
 * The answer to `TOOL __complete WORD...`, whose last word is the one being typed. The first line
 * is "files" if the shell should complete a file name itself, else "words"; then comes one
 * candidate a line. After 0.9 s the process exits, whether it has answered or not. For this folder
 * alone.
 */
#pragma once

#include "app/app.h"

void completion_answer(struct app *app, char *const *words, void *args);
