/* The one reader of times and their units, for configs, flags, timers and tables: 1.5, 12.5 ms, 1.5D-02,
 * 1,234.50 ns, 1m2.500s, 2 min 5 s, 0:01.23 and 30Hz. */
#ifndef SIMSWEEP_BASE_DURATION_H
#define SIMSWEEP_BASE_DURATION_H

#include "base/number.h"
#include "base/text.h"

/* So many seconds: multiple * 10^power. */
typedef struct {
    const char *spellings; /* with a space between each two */
    int power;
    double multiple; /* 0 for a rate, whose inverse is the time */
} TimeUnit;

/* The unit that the word spells, or NULL. Letter case does not matter, but M is a million. */
const TimeUnit *duration_unit(const char *word, size_t length);

/* Without a unit, the number is seconds. */
double duration_in_seconds(const Number *number, const TimeUnit *unit);

/* All of text, which must have its unit; otherwise NaN. */
double duration_of_text(const char *text);

/* What a pattern captured of a program's output, which goes on after it up to a NUL. */
typedef struct {
    const char *start;
    size_t length;
    bool may_be_cut_short; /* nothing in the pattern follows it */
    const char *unit;      /* if that was captured apart, or else NULL */
    size_t unit_length;
} CapturedTime;

/* Reads it with the unit that follows, captured or not; without one it is seconds. Gives NULL, or why it is
 * no time. */
const char *duration_read(const CapturedTime *captured, double *seconds);

#endif
