/* Which of a config's values are secrets. */
#ifndef SIMSWEEP_CONFIG_SECRETS_H
#define SIMSWEEP_CONFIG_SECRETS_H

#include "config/document.h"

/* Adds to base/secrets the variables that [env] or a command sets, and the parameters that fill them in.
 * Gives the config's names and numbers. */
const char *config_find_secrets(Pool *pool, const Document *document);

#endif
