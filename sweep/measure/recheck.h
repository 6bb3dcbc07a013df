/* A change behind a wrapper script is in no file that the command names, and shows only in the samples. */
#ifndef SIMSWEEP_MEASURE_RECHECK_H
#define SIMSWEEP_MEASURE_RECHECK_H

#include "measure/session.h"

/* Runs a measured point again, storing nothing, and fails unless it repeats. */
bool recheck_target(Session *session, Error *error);

#endif
