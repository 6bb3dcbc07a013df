/* The model's values as members of a jansson tree. Each add_ function sets `key` in an object, or appends to
 * a list if the key is NULL. NULL, NaN and infinity become null, and a whole number an integer. */
#ifndef SIMSWEEP_REPORT_EXPORT_MEMBERS_H
#define SIMSWEEP_REPORT_EXPORT_MEMBERS_H

#include "analyse/fit/fit.h"

#include <jansson.h>
#include <stdio.h>

/* Each gives the new member, which the parent owns. */
json_t *add_object(json_t *parent, const char *key);
json_t *add_object_if(json_t *parent, const char *key, bool is_there); /* or else null, and gives NULL */
json_t *add_list(json_t *parent, const char *key);

void add_null(json_t *parent, const char *key);
void add_text(json_t *parent, const char *key, const char *text);
void add_number(json_t *parent, const char *key, double number);
void add_count(json_t *parent, const char *key, size_t count);
void add_flag(json_t *parent, const char *key, bool flag);
void add_names(json_t *parent, const char *key, const Names *names);
void add_values(json_t *parent, const char *key, const Values *values);

/* {"value", "low", "high"}, or null if the value is unknown. */
void add_estimate(json_t *parent, const char *key, Estimate estimate);

/* Writes the tree and a line end, and frees the tree. */
void members_print(FILE *out, json_t *root);

/* The text as a JSON string, for a caller that writes it many times. */
const char *members_quote(Pool *pool, const char *text);

#endif
