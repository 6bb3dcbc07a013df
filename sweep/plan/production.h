/* A config's [production], or the one that it takes from another config. */
#ifndef SIMSWEEP_PLAN_PRODUCTION_H
#define SIMSWEEP_PLAN_PRODUCTION_H

#include "config/config.h"

typedef struct {
    PathConfig config;
    const char *folder;   /* what `observed` is relative to */
    const char *settings; /* the target's, or else those of the config that it comes from */
} DeclaredProduction;

/* NULL on failure. */
DeclaredProduction *production_read(Pool *pool, const Config *config, Error *error);

#endif
