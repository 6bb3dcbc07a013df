/* A command is recorded with its arguments' values filled in. A value may also be there by chance, as 1 is in
 * "sim --threads 1 -n 1", so a place counts only if it changes with the value from one command to another. */
#ifndef SIMSWEEP_IMPORT_TEMPLATES_H
#define SIMSWEEP_IMPORT_TEMPLATES_H

#include "base/error.h"
#include "import/cases.h"

/* Replaces each case's name, a command as it was run, with the command as it was typed. */
bool templates_find(Pool *pool, const Cases *cases, Error *error);

#endif
