/* What ecosim does. Results go to stdout; main prints the error. */
#ifndef ECO_COMMANDS_H
#define ECO_COMMANDS_H

#include "cli/options.h"

EcoStatus command_run(const Options *options, EcoError *error);
EcoStatus command_replay(const Options *options, EcoError *error);
EcoStatus command_check(const Options *options, EcoError *error);
void command_help(void);

#endif
