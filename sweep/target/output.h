/* Matches patterns against a target's stdout and stderr as they stream past, in bounded memory. */
#ifndef SIMSWEEP_TARGET_OUTPUT_H
#define SIMSWEEP_TARGET_OUTPUT_H

#include "base/error.h"
#include "base/text.h"

/* The longest match that is sure to be found. */
enum { OUTPUT_LONGEST_MATCH = 64 * 1024 };

/* A piece of the output, which goes on after it up to a NUL. */
typedef struct {
    const char *start; /* NULL if the group is not there */
    size_t length;
} Span;

/* A short, printable copy. */
const char *span_text(Pool *pool, Span span);

typedef struct {
    size_t stream;
    Span value; /* the group named time, or else the first other one; without needs_group, the whole */
    bool ends_with_value;
    bool has_name; /* the pattern has such a group */
    Span name;
    Span unit;
} Match;

/* Hears each match, in the order printed on its stream, until it gives false. */
typedef struct {
    bool (*take)(void *context, const Match *match);
    void *context;
    bool ignores_stdout;
} Listener;

typedef struct {
    void *code;
    void *match_data;
    Listener listener;
    bool needs_group;
    int time_group, name_group, unit_group; /* negative if there is none */
    bool gave_up;                           /* PCRE2 reached a limit, so a match may have been missed */
    size_t from[2];                         /* where its last match on each stream ended */
    int found;                              /* how many groups its next match has; 0 if there is none */
} Pattern;

/* One with only its pool set keeps the tails, and needs no closing. */
typedef struct {
    Pool *pool;
    Pattern *patterns;
    size_t pattern_count;
    bool keeps_colour; /* a pattern looks for escape codes, which are otherwise taken out */
    Text streams[2];   /* what is still to be matched, which includes the tail */
    bool starts_mid_line[2];
} Output;

/* ^ and $ match at each line. With needs_group, a pattern that captures no value is refused. */
bool output_listen(Output *output, const char *pattern, bool needs_group, Listener listener, Error *error);

void output_close(Output *output);

/* Takes the next bytes of stream 0 or 1; the context is an Output. */
void output_take(void *context, size_t stream, const char *bytes, size_t length);

/* Matches what is left. */
void output_finish(Output *output);

/* The last lines of each stream, headed by its name, to follow a sentence; empty if nothing was printed. */
const char *output_tails(Pool *pool, const Output *output);

#endif
