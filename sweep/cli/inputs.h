/* From the command line to a config or a stored run. */
#ifndef SIMSWEEP_CLI_INPUTS_H
#define SIMSWEEP_CLI_INPUTS_H

#include "cli/options.h"
#include "config/config.h"
#include "model/run.h"

/* The config that the command names, or the one that its one-line form stands for. */
bool inputs_config(Pool *pool, const Options *options, Config *config, Error *error);

/* A config file, with the flags that override its keys applied. */
bool inputs_config_file(Pool *pool, const Options *options, const char *file, Config *config, Error *error);

/* Leaves the limit alone unless --max-slowdown is given. */
bool inputs_max_slowdown(Pool *pool, const Options *options, double *limit, Error *error);

/* Applies --budget and --at to a run that is already measured. */
bool inputs_override_budget(Pool *pool, const Options *options, Run *run, Error *error);

/* A run's folder or another tool's file, with --budget and --at applied. */
bool inputs_results(Pool *pool, const Options *options, const char *path, Run *run, Error *error);

/* Call it before going on with the run in a folder. The run has only masks for the secrets of its [env], so
 * they are read again from its config, or from `config_file` if that is not NULL. */
void inputs_recall_secrets(const char *folder, const char *config_file);

#endif
