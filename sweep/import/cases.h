/* A benchmark tool's results before it is known which argument is the scale. */
#ifndef SIMSWEEP_IMPORT_CASES_H
#define SIMSWEEP_IMPORT_CASES_H

#include "import/grouper.h"

typedef struct {
    const char *name;
    const char *text;
    double number;   /* NaN for a word */
    bool is_setting; /* the scale only if nothing else varies */
} Argument;

/* One program or benchmark, with one set of arguments. */
typedef struct {
    const char *family; /* {name} in it stands for that argument */
    Argument *arguments;
    size_t argument_count;
    Traits counters;

    double *seconds;
    size_t count;
    size_t failed_count;
    const char *failure; /* the first one's message */
    double min_s;        /* these two count only when there are no runs */
    double mean_s;
} Case;

typedef struct {
    Case *items;
    size_t count;
} Cases;

/* NULL on failure. Earlier addresses of cases become invalid. */
Case *cases_add(Grouper *grouper, Cases *cases, Error *error);

/* Copies the name and the text. */
bool cases_add_argument(Grouper *grouper, Case *item, const char *name, const char *text, bool is_setting,
                        Error *error);

/* NULL if there is none. */
const Argument *cases_argument(const Case *item, const char *name);

bool cases_add_time(Grouper *grouper, Case *item, double seconds, Error *error);
void cases_add_failure(Grouper *grouper, Case *item, const char *message);

/* Makes a sweep of each family, or several if its other arguments vary too. `advice` says how to get results
 * that have a scale, if these have none. */
bool cases_harvest(Grouper *grouper, const Cases *cases, const char *advice, Error *error);

/* Replaces each family, which holds a command as it was run, with the command as it was typed. */
bool cases_find_templates(Grouper *grouper, Cases *cases, Error *error);

#endif
