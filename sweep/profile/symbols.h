/* Functions as profilers spell them, turned into the names that their authors gave them. */
#ifndef SIMSWEEP_PROFILE_SYMBOLS_H
#define SIMSWEEP_PROFILE_SYMBOLS_H

#include "model/profile.h"

/* Printable, and without what compilers, linkers and profilers add. `object` is a path, or NULL. */
FunctionName symbols_name(Pool *pool, const char *symbol, const char *object);

/* NULL for a file that is not known. */
const char *symbols_file(Pool *pool, const char *path);

/* Whether it belongs to a language's runtime, such as the C library, whose insides no user can mend. */
bool symbols_is_runtime(FunctionName id);

/* Whether the call enters a shared library from outside it. */
bool symbols_enters_library(FunctionName caller, FunctionName callee);

#endif
