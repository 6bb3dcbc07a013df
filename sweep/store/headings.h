/* What the name of a column says about it. Letter case never matters. */
#ifndef SIMSWEEP_STORE_HEADINGS_H
#define SIMSWEEP_STORE_HEADINGS_H

#include <stdbool.h>
#include <stddef.h>

#define UNIT_CHOICES "ns, us, ms or s"

#define SCALE_HEADINGS "n scale size"
#define GROUP_HEADINGS                                                                                       \
    "group series program benchmark family algorithm implementation variant method solver simulator"
#define STATUS_HEADINGS "status outcome exit_code exit_status exitcode returncode return_code"
#define UNIT_HEADINGS "unit units time_unit"

/* Columns that number or annotate the runs, and say nothing of what was run. */
#define IDLE_HEADINGS                                                                                        \
    "repetition repeat rep run run_id trial iteration iter try attempt round sample replicate seed index "   \
    "idx id i # date timestamp comment "                                                                     \
    "comments remark remarks note notes host hostname node hash detail cpu_model"

typedef enum { TIME_NONE, TIME_PLAIN, TIME_MINIMUM, TIME_MEAN, TIME_SPREAD } TimeKind;

typedef struct {
    TimeKind kind;
    bool has_unit;
    int power; /* a unit is 10^power seconds */
} TimeHeading;

/* Whether all of name is the first `length` bytes of word, taking a space for an underscore. */
bool headings_alike(const char *name, const char *word, size_t length);

/* `words` has a space between each two. */
bool headings_among(const char *name, const char *words);

/* Reads ms, msec, milliseconds and the like. */
bool headings_unit(const char *text, int *power);

/* Reads "seconds", "time (ms)", "mean_us", "ns/op" and the like. */
TimeHeading headings_time(const char *name);

/* Whether the name has any meaning here, and so marks its line as the header. */
bool headings_is_known(const char *name);

#endif
