/* Matches patterns against a target's stdout and stderr as they stream past, in bounded memory. */
#ifndef SIMSWEEP_TARGET_OUTPUT_H
#define SIMSWEEP_TARGET_OUTPUT_H

#include "base/error.h"
#include "base/text.h"

/* The longest match that is sure to be found. */
enum { OUTPUT_LONGEST_MATCH = 64 * 1024 };

typedef struct {
    void *code;
    bool keeps_last; /* look on after a match, for a later one */
    bool has_matched;
    bool gave_up;       /* PCRE2 reached a limit, so a match may have been missed */
    size_t stream;      /* of the match; stdout's wins over stderr's */
    char captured[128]; /* its first group, or else the whole of it */
} Pattern;

/* ^ and $ match at each line. With needs_group, a pattern without one is refused. */
bool pattern_compile(const char *text, bool needs_group, Pattern *pattern, Error *error);

/* A zeroed Pattern is ignored. */
void pattern_free(Pattern *pattern);

typedef struct {
    Pool *pool;
    Pattern *patterns; /* those that are zeroed are passed over */
    size_t pattern_count;
    Text streams[2]; /* what is still to be matched, which includes the tail */
    bool starts_mid_line[2];
} Output;

/* Takes the next bytes of stream 0 or 1; the context is an Output. */
void output_take(void *context, size_t stream, const char *bytes, size_t length);

/* Matches what is left. */
void output_finish(Output *output);

/* The last lines of each stream, headed by its name, to follow a sentence; empty if nothing was printed. */
const char *output_tails(Pool *pool, const Output *output);

#endif
