/* Loads a plug-in, and checks its tables. Bundled plug-ins pass through here like any other. */
#ifndef SIMSWEEP_TARGET_PLUGIN_HOST_TABLES_H
#define SIMSWEEP_TARGET_PLUGIN_HOST_TABLES_H

#include "base/error.h"
#include "target/plugin/exchange.h"

#include <simsweep/plugin.h>

typedef struct {
    simsweep_plugin abi; /* a copy, with zeros for the fields that an older plug-in lacks */
    size_t parameter_count;
    size_t system_count;
    size_t phase_count;
    size_t probe_count;
    bool has_phases[PLUGIN_MAX_ENTRIES]; /* of each system */
} Plugin;

bool tables_load(const char *path, Plugin *plugin, Error *error);

bool tables_export(const Plugin *plugin, ExchangeTables *tables, Error *error);

#endif
