/* The target as other commits build it, each under the working tree's config. */
#ifndef SIMSWEEP_MEASURE_VERSUS_BUILDS_H
#define SIMSWEEP_MEASURE_VERSUS_BUILDS_H

#include "config/config.h"
#include "host/checkout.h"
#include "model/run.h"

typedef struct {
    Config config;
    Repository repository;
    TemporaryFolder temporary;
} Builds;

typedef struct {
    Revision revision;   /* zeroed for the working tree */
    Config config;       /* whose folder is in the checkout */
    const char *root;    /* of the checkout; NULL for the working tree, and once it is removed */
    const char *failure; /* why it did not build, with its output */
    const Run *counts;   /* exact ones, which need not be taken again */
} Build;

bool builds_open(Pool *pool, const Config *config, Builds *builds, Error *error);

/* Checks the commit out and builds it. One that does not build is no error, but has a failure. */
bool builds_make(Pool *pool, Builds *builds, Revision revision, Build *build, Error *error);

/* Frees its room on the disk early. */
void builds_remove(Build *build);

/* Removes them all. Safe at any stage. */
void builds_close(Builds *builds);

#endif
