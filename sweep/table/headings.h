/* What the name of a column says about it. Letter case never matters. */
#ifndef SIMSWEEP_TABLE_HEADINGS_H
#define SIMSWEEP_TABLE_HEADINGS_H

#include <stdbool.h>
#include <stddef.h>

#define UNIT_CHOICES "ns, us, ms, s, min or h"

#define SCALE_HEADINGS "n scale size"
#define GROUP_HEADINGS                                                                                       \
    "group series program benchmark family algorithm implementation variant method solver simulator"
/* These name sweeps too, unless they turn out to name each point or run. */
#define NAME_HEADINGS                                                                                        \
    "name label command cmd case test scenario tool impl algo binary executable app application"
#define STATUS_HEADINGS                                                                                      \
    "status outcome exit exit_code exit_status exitcode exitval returncode return_code retcode error_code "  \
    "errno"
#define UNIT_HEADINGS "unit units time_unit"

/* Columns that number or annotate the runs, and say nothing of what was run. */
#define IDLE_HEADINGS                                                                                        \
    "repetition repeat rep run run_id trial iteration iter try attempt round sample replicate seed index "   \
    "idx id i # date timestamp comment "                                                                     \
    "comments remark remarks note notes host hostname node hash detail cpu_model"

typedef enum { TIME_NONE, TIME_PLAIN, TIME_MINIMUM, TIME_MEAN, TIME_SPREAD } TimeKind;

/* So many seconds: multiple * 10^power. */
typedef struct {
    int power;
    double multiple;
} TimeUnit;

typedef struct {
    TimeKind kind;
    bool has_unit;
    TimeUnit unit;
} TimeHeading;

/* Whether all of name is the first `length` bytes of word, taking a space for an underscore. */
bool headings_alike(const char *name, const char *word, size_t length);

/* `words` has a space between each two. */
bool headings_among(const char *name, const char *words);

/* Reads ms, msec, milliseconds and the like. */
bool headings_unit(const char *text, TimeUnit *unit);

/* Reads "seconds", "time (ms)", "mean_us", "ns/op" and the like. */
TimeHeading headings_time(const char *name);

/* Whether the name has any meaning here, and so marks its line as the header. */
bool headings_is_known(const char *name);

#endif
