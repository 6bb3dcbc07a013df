/* Functions as profilers spell them, turned into the names that their authors gave them. */
#ifndef SIMSWEEP_PROFILE_SYMBOLS_H
#define SIMSWEEP_PROFILE_SYMBOLS_H

#include "model/profile.h"

/* Printable, and without parameters, template arguments or what compilers, linkers and profilers add.
 * `object` is a path, or NULL. The owner is left unknown if nothing but a source file could tell. */
FunctionName symbols_name(Pool *pool, const char *symbol, const char *object);

/* NULL for a file that is not known. */
const char *symbols_file(Pool *pool, const char *path);

/* Whose code it is, going by its name and by where its files are. Any of them may be NULL. */
Owner symbols_owner(const char *name, const char *object, const char *file);

#endif
