/* The values of variables that are named like secrets. Text leaves the driver by two doors, and each masks
 * them as <secret:NAME>: text_printable for all that is shown, and the store for what --resume must get back.
 */
#ifndef SIMSWEEP_BASE_SECRETS_H
#define SIMSWEEP_BASE_SECRETS_H

#include "base/error.h"
#include "base/text.h"

bool secrets_is_secret_name(const char *name);

/* From now on the value is masked, unless it is the path of a file: that only says where a secret is. */
void secrets_add(const char *name, const char *value);

/* Adds NAME=value if it is one, and is named like a secret. */
void secrets_add_assignment(const char *assignment);

/* NAME=value for each. */
Names secrets_assignments(Pool *pool);

/* Masks whole values, which secrets_unmask can put back. */
char *secrets_mask(Pool *pool, const char *text);

/* Also masks what is left of a value that was cut short or split into lines. It may be given NUL bytes, and
 * changes *length to that of the result. */
char *secrets_mask_pieces(Pool *pool, const char *bytes, size_t *length);

/* Puts back the values that were added, or are in the environment. Other masks stay. */
char *secrets_unmask(Pool *pool, const char *text);

/* Fails, naming the variable to set, if a mask is left in the text. */
bool secrets_check_unmasked(const char *text, Error *error);

#endif
