/* Writes JSON as it goes, so that a run of any size needs no tree in memory. Jansson encodes the strings.
 * A key is one of our own plain words, or NULL inside an array and after emit_key. */
#ifndef SIMSWEEP_REPORT_EXPORT_EMIT_H
#define SIMSWEEP_REPORT_EXPORT_EMIT_H

#include "analyse/fit/fit.h"

#include <stdio.h>

/* Start one as {.out = stream}. Closing the outermost value ends the line. */
typedef struct {
    FILE *out;
    int depth;
    int line_depth; /* from this depth inwards everything is on one line; 0 for nowhere */
    bool has_sibling;
    bool has_key;
} Emitter;

/* The bracket is '{' or '[', and then '}' or ']'. */
void emit_open(Emitter *emitter, const char *key, char bracket);
void emit_open_line(Emitter *emitter, const char *key, char bracket);
void emit_close(Emitter *emitter, char bracket);

/* A key that is users' text. */
void emit_key(Emitter *emitter, const char *key);

/* NULL, NaN and infinity are null, and a whole number is an integer. */
void emit_null(Emitter *emitter, const char *key);
void emit_text(Emitter *emitter, const char *key, const char *text);
void emit_number(Emitter *emitter, const char *key, double number);
void emit_count(Emitter *emitter, const char *key, size_t count);
void emit_flag(Emitter *emitter, const char *key, bool flag);

/* The text as a JSON string, for a caller that writes it many times. */
const char *emit_quoted(Pool *pool, const char *text);

void emit_names(Emitter *emitter, const char *key, const Names *names);
void emit_values(Emitter *emitter, const char *key, const Values *values);

/* {"value", "low", "high"}, or null if the value is unknown. */
void emit_estimate(Emitter *emitter, const char *key, Estimate estimate);

#endif
