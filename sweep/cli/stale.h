/* A gate that ends without a verdict must not leave an earlier pass for CI to find. */
#ifndef SIMSWEEP_CLI_STALE_H
#define SIMSWEEP_CLI_STALE_H

#include "cli/options.h"

/* Puts the reason in place of the reports at a gate's --junit and --markdown. Anything else there is left
 * alone, as the flag may be the very mistake. With `also_missing`, JUnit is written even where there is none.
 */
void stale_replace(Pool *pool, const Options *options, const char *reason, bool also_missing);

#endif
