/* The gates of several configs, with one verdict and one exit status. A lone gate is a suite of one. */
#ifndef SIMSWEEP_ANALYSE_CLAIMS_SUITE_H
#define SIMSWEEP_ANALYSE_CLAIMS_SUITE_H

#include "analyse/claims/outcome.h"
#include "analyse/summary.h"

typedef struct {
    const char *name;       /* its config, as the user named it */
    const Summary *summary; /* which has a gate; NULL if it did not come to a verdict */
    Error error;            /* why not */
    const char *folder;     /* that holds its samples, or NULL */
    const char *command;    /* that gates it alone, or NULL */
    Verdict verdict;        /* its gate's, or else failed */
} Model;

typedef struct {
    Model *models;
    size_t count;
    GateRules rules; /* which apply to each model by itself */
    Verdict verdict; /* the worst of the models' */
} Suite;

const Suite *suite_of_one(Pool *pool, const Summary *summary, GateRules rules);

/* Fills in the verdicts, once every model has a summary or an error. */
void suite_judge(Suite *suite);

/* The highest of the models'. */
ExitStatus suite_status(const Suite *suite);

#endif
