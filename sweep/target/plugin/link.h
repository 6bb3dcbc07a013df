/* The driver's end of the exchange with a plug-in's host. */
#ifndef SIMSWEEP_TARGET_PLUGIN_LINK_H
#define SIMSWEEP_TARGET_PLUGIN_LINK_H

#include "target/plugin/exchange.h"
#include "target/process.h"

typedef struct {
    Names arguments;
    Exchange *exchange;
    Supervisor supervisor;
} PluginLink;

/* The file for the config's `plugin`: a bundled name, or a path from the config's folder. */
const char *plugin_locate(Pool *pool, const Config *config, Error *error);

/* Call plugin_link_close whether or not it fails. */
bool plugin_link_open(Pool *pool, const Config *config, PluginLink *link, Error *error);

/* Runs a program with the link's arguments on the exchange's request. The sample is ok only if the host
 * finished; otherwise its detail says what the plug-in was doing. `systems` may be empty while the tables are
 * unknown. */
bool plugin_link_run(Pool *pool, PluginLink *link, Program *program, double timeout_s, const Names *systems,
                     LaunchResult *result, Sample *sample, Error *error);

void plugin_link_close(PluginLink *link);

#endif
