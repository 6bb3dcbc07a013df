/* Extra-P's JSON Lines, in which every call path must have samples at every size in the file. */
#ifndef SIMSWEEP_REPORT_EXPORT_EXTRAP_H
#define SIMSWEEP_REPORT_EXPORT_EXTRAP_H

#include "analyse/summary.h"
#include "base/error.h"

/* If the sweeps' sizes differ, only the first goes into NAME.EXT, and the others into NAME.2.EXT and so on.
 * `paths` gets the files written. A system that lacks some of its sweep's sizes is left out. */
bool extrap_write(Pool *pool, const char *path, const Summary *summary, Names *paths, Error *error);

#endif
