/* Measures a line of commits, each in turns with the one before, so that the machine's drift cancels. */
#ifndef SIMSWEEP_MEASURE_VERSUS_HISTORY_H
#define SIMSWEEP_MEASURE_VERSUS_HISTORY_H

#include "measure/versus/builds.h"
#include "model/history.h"

/* Where a config's history is kept, unless the user says. */
const char *history_default_folder(Pool *pool, const Config *config);

/* Fills in the entries, and saves the history after each. A pair of commits that the folder already holds, as
 * measured without a failure from the same inputs, is neither built nor measured again. */
bool history_measure(Pool *pool, Builds *builds, History *history, const char *folder, Error *error);

/* Puts the entries in order of ancestry, if the repository here knows them all: dates can tie, or mislead. */
void history_order(Pool *pool, History *history);

#endif
