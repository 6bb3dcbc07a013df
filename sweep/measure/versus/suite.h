/* Gates several configs. Those whose builds are alike share one build on each side, and are measured before
 * the next build can replace it. */
#ifndef SIMSWEEP_MEASURE_VERSUS_SUITE_H
#define SIMSWEEP_MEASURE_VERSUS_SUITE_H

#include "analyse/claims/suite.h"
#include "config/config.h"

/* `configs` is indexed like the models. One that has an error already is passed over; each of the others gets
 * a summary or an error, and its samples go in its folder if it has one. Those with a max_slowdown are set
 * against the commit `against`, unless that is NULL. Only an interrupt stops it early. */
void suite_measure(Pool *pool, Suite *suite, const Config *configs, const char *against);

#endif
