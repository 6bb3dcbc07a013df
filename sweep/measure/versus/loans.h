/* What a checkout gets from the working tree: the variables that lead into it, and the paths of `share`. */
#ifndef SIMSWEEP_MEASURE_VERSUS_LOANS_H
#define SIMSWEEP_MEASURE_VERSUS_LOANS_H

#include "config/config.h"
#include "host/git.h"

typedef struct {
    Names names;   /* from the config's folder */
    Names paths;   /* absolute */
    Names guarded; /* the rest of the working tree */
} Loans;

/* `scratch` is a folder that is not to be guarded. */
bool loans_find(Pool *pool, const Config *config, const Repository *repository, const char *scratch,
                Loans *loans, Error *error);

bool loans_have(const Loans *loans, const char *path);

/* Links them into the checkout's copy of the config's folder, where the commit has no such file. */
bool loans_link(Pool *pool, const Loans *loans, const char *folder, Error *error);

/* NAME=value for each of the driver's variables that leads into `root`, leading into `checkout` instead. */
Names loans_variables(Pool *pool, const char *root, const char *checkout);

/* The failure of a checkout's config, with the `share` line for an untracked file that it names and lacks. */
const char *loans_explain(Pool *pool, const Config *working, const Config *config, const char *failure);

#endif
