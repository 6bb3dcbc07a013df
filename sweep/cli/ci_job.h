/* init --ci: a job that gates each pull request. */
#ifndef SIMSWEEP_CLI_CI_JOB_H
#define SIMSWEEP_CLI_CI_JOB_H

#include "cli/options.h"

typedef struct {
    const char *path;
    const char *starter;
    const char *ending; /* a further starter, or NULL */
    Names fillings;     /* each mark in the starters, and then what takes its place */
    const char *advice;
} CiJob;

bool ci_job_plan(Pool *pool, const Options *options, CiJob *job, Error *error);

#endif
