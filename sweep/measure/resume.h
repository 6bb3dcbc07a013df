/* Takes up a stored run again, unless new samples would not be like the old ones. */
#ifndef SIMSWEEP_MEASURE_RESUME_H
#define SIMSWEEP_MEASURE_RESUME_H

#include "measure/experiment.h"

/* Reads the config that a stored run was made from, with the budget and repetitions that it was given. */
bool resume_read_config(Pool *pool, const Run *stored, Config *config, Error *error);

typedef struct {
    bool is_on_cluster;
    bool measures_all; /* also the sizes that were skipped */
} Resuming;

/* Opens the run in a zeroed experiment. It refuses a changed config or target and, unless the samples are
 * taken on other machines anyway, a changed machine. `config_file` is optional. */
bool resume_open(Pool *pool, Experiment *experiment, const char *folder, const char *config_file,
                 Resuming how, Error *error);

#endif
