/* Makes the run's sweeps from cases that know their places. */
#ifndef SIMSWEEP_IMPORT_SWEEPS_H
#define SIMSWEEP_IMPORT_SWEEPS_H

#include "import/grouper.h"

bool sweeps_make(Grouper *grouper, const Cases *placed, Error *error);

#endif
