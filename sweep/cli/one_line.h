/* The one-line form is written out as a config, which is then stored and resumed like any other. */
#ifndef SIMSWEEP_CLI_ONE_LINE_H
#define SIMSWEEP_CLI_ONE_LINE_H

#include "cli/options.h"
#include "config/config.h"

bool one_line_config(Pool *pool, const Options *options, Config *config, Error *error);

#endif
