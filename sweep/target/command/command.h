/* A command as a target. */
#ifndef SIMSWEEP_TARGET_COMMAND_COMMAND_H
#define SIMSWEEP_TARGET_COMMAND_COMMAND_H

#include "target/target.h"

extern const TargetKind command_kind;

#endif
