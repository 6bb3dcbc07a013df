/* The values of variables that are named like secrets, and the passwords in addresses. They are masked as
 * <secret:NAME> where they come in: a config, a word, a program's output or an error. So a Run holds none,
 * and its names and numbers are stored and shown as they are. */
#ifndef SIMSWEEP_BASE_SECRETS_H
#define SIMSWEEP_BASE_SECRETS_H

#include "base/error.h"
#include "base/text.h"

/* What of a variable's value is secret: all, NULL, or a password, for which the name becomes NAME_PASSWORD.
 */
const char *secrets_part_of(Pool *pool, const char **name, const char *value);

/* From now on the value is masked, unless it is the path of a file: that only says where a secret is. */
void secrets_add(const char *name, const char *value);

/* Adds the secret part of NAME=value. */
void secrets_add_assignment(const char *assignment);

/* NAME=value for each. */
Names secrets_assignments(Pool *pool);

/* Masks whole values, which secrets_unmask can put back. One that is in `published`, as a name or a number,
 * is masked only where it is assigned. */
char *secrets_mask(Pool *pool, const char *text, const char *published);

/* Also masks what is left of a value that was cut short or split into lines. It may be given NUL bytes, and
 * changes *length to that of the result. */
char *secrets_mask_pieces(Pool *pool, const char *bytes, size_t *length);

/* Puts back the values that were added, or are in the environment. Other masks stay. */
char *secrets_unmask(Pool *pool, const char *text);

/* Fails, naming the variable to set, if a mask is left in the text. */
bool secrets_check_unmasked(const char *text, Error *error);

#endif
