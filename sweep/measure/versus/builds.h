/* The target as other commits build it, each under the working tree's config. */
#ifndef SIMSWEEP_MEASURE_VERSUS_BUILDS_H
#define SIMSWEEP_MEASURE_VERSUS_BUILDS_H

#include "host/checkout.h"
#include "measure/versus/loans.h"
#include "model/file_use.h"
#include "model/run.h"

typedef struct {
    Revision revision;           /* zeroed for the working tree */
    Config config;               /* whose folder is in the checkout */
    const char *root;            /* holds the checkout; NULL for the working tree, and once it is removed */
    const char *failure;         /* why it did not build, with its output */
    const Run *counts;           /* exact ones, which need not be taken again */
    const struct Builds *builds; /* NULL unless it is set against commits */
    FileUse made;                /* by the build */
    FileUse ran;                 /* by its latest runs */
    const char *products;        /* without `builds`, a digest of what the build wrote */
    const Error *unbuilt;        /* how its build command failed, or NULL */
} Build;

typedef struct Builds {
    Config config;
    Repository repository;
    TemporaryFolder temporary;
    Loans loans;
    Build *made; /* a copy of each, as it was built */
    size_t made_count;
    bool is_shared; /* by several configs, so that each build is kept and made only once */
    const char
        *sizes_folder; /* for the run that finds where an open range ends, which is used if it is there */
} Builds;

bool builds_open(Pool *pool, const Config *config, Builds *builds, Error *error);

/* Goes on with another config, whose build is alike. What is built already then serves again. */
bool builds_share(Pool *pool, Builds *builds, const Config *config, Error *error);

/* Builds the working tree, and keeps what it runs from the builds that follow. */
bool builds_make_working(Pool *pool, Builds *builds, Build *build, Error *error);

/* Checks the commit out and builds it. One that does not build is no error, but has a failure. */
bool builds_make(Pool *pool, Builds *builds, Revision revision, Build *build, Error *error);

/* What went wrong first in a run, or NULL. */
const char *builds_failure_in(Pool *pool, const Run *run);

/* Frees its room on the disk early. */
void builds_remove(Build *build);

/* Removes them all. Safe at any stage. */
void builds_close(Builds *builds);

#endif
