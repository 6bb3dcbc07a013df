/* Text with {name} placeholders. One is replaced only for a name that has a value, and never after a $. */
#ifndef SIMSWEEP_CONFIG_TEMPLATE_H
#define SIMSWEEP_CONFIG_TEMPLATE_H

#include "model/values.h"

enum { TEMPLATE_MAX_NAMES = 1000 };

/* Adds each name that stands in braces, declared or not, and stops once there are more than the limit. NULL
 * text has none. */
void template_add_names(Pool *pool, const char *text, Names *names);

/* The value for the placeholder that starts at text[at], and its length; NULL if there is none. */
const char *template_value_at(Pool *pool, const char *text, size_t at, const Values *values, size_t *length);

const char *template_fill(Pool *pool, const char *text, const Values *values);

/* For a PCRE2 pattern: each value matches only itself. */
const char *template_fill_pattern(Pool *pool, const char *text, const Values *values);

#endif
