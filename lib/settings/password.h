/* A password that a profile does not hold, but says where to get. */
#pragma once

#include "settings/setting.h"

enum {
    PASSWORD_MAX_SIZE = 64 * 1024,
};

/*
 * The key of `source` is password-env, password-file or password-command. The password is the first
 * line of a file or of a command's output. A command may prompt, so it never runs `unattended`.
 */
bool password_fetch(struct arena *arena, const struct setting *source, bool unattended,
                    const char **password, struct error *err);
