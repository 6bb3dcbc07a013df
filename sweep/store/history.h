/* A history's folder: history.json lists the commits, and names the run folders that hold their samples. */
#ifndef SIMSWEEP_STORE_HISTORY_H
#define SIMSWEEP_STORE_HISTORY_H

#include "base/error.h"
#include "model/history.h"

/* It refuses to write over a history.json that it did not make. */
bool store_save_history(Pool *pool, const char *folder, const History *history, Error *error);

/* Reads such a folder, or else gathers the whole runs below it that know their commit: the latest of each
 * commit, in order of the commits' dates. */
bool store_load_history(Pool *pool, const char *folder, History *history, Error *error);

#endif
