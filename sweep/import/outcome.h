/* How a row of a table says whether its run succeeded. */
#ifndef SIMSWEEP_IMPORT_OUTCOME_H
#define SIMSWEEP_IMPORT_OUTCOME_H

#include "model/run.h"

/* In the order in which a row's columns are believed. */
typedef enum {
    OUTCOME_STATUS,
    OUTCOME_SUCCESS_FLAG,
    OUTCOME_FAILURE_FLAG,
    OUTCOME_ERROR,
    OUTCOME_NONE
} OutcomeKind;

/* What a column is, by its name and its first cell. */
OutcomeKind outcome_kind(const char *heading, const char *first_cell);

SampleStatus outcome_read(OutcomeKind kind, const char *cell);

#endif
