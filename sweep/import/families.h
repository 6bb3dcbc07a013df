/* Decides the scale of each program's cases, and which sweep each belongs to. */
#ifndef SIMSWEEP_IMPORT_FAMILIES_H
#define SIMSWEEP_IMPORT_FAMILIES_H

#include "import/grouper.h"

/* `placed` gets the cases that have a scale, each with its n and its sweep's name. `advice` says how to get
 * results that have a scale, if these have none. */
bool families_place(Grouper *grouper, const char *advice, Cases *placed, Error *error);

#endif
