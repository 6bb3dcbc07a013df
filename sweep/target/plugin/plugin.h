/* A plug-in as a target. The driver never loads one itself: a fresh child process does, for each sample. */
#ifndef SIMSWEEP_TARGET_PLUGIN_PLUGIN_H
#define SIMSWEEP_TARGET_PLUGIN_PLUGIN_H

#include "target/target.h"

extern const TargetKind plugin_kind;

#endif
