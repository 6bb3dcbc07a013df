/* Takes one sample of a loaded plug-in. */
#ifndef SIMSWEEP_TARGET_PLUGIN_HOST_WINDOW_H
#define SIMSWEEP_TARGET_PLUGIN_HOST_WINDOW_H

#include "target/plugin/host/tables.h"

/* The report's phase reaches PHASE_FINISHED only if the sample is whole, or was cut as requested. */
void window_sample(const Plugin *plugin, const ExchangeRequest *request, ExchangeReport *report);

#endif
