/* The kinds of target. A new one is a file that defines its TargetKind, and a row in kinds.c. */
#ifndef SIMSWEEP_TARGET_KINDS_H
#define SIMSWEEP_TARGET_KINDS_H

#include "target/target.h"

/* NULL if the config only declares production. */
const TargetKind *target_kind(const Config *config);

/* Checks that [target] names one target, and that the config has no key of another kind. */
bool target_check(const Config *config, Error *error);

#endif
