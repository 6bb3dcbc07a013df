/* Times as programs print them: 1.5, 12.5 ms, 1.5D-02, 1,234.50 ns, 1m2.500s, 2 min 5 s and 0:01.23. */
#ifndef SIMSWEEP_TARGET_COMMAND_DURATION_H
#define SIMSWEEP_TARGET_COMMAND_DURATION_H

#include "target/output.h"

/* Reads the match's value with the unit that follows it, captured or not; without one it is seconds. Gives
 * NULL, or why it is no time. */
const char *duration_read(const Match *match, double *seconds);

#endif
