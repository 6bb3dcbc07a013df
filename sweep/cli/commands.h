/* Each command gives the exit status. If it also fills the error, main prints that. */
#ifndef SIMSWEEP_CLI_COMMANDS_H
#define SIMSWEEP_CLI_COMMANDS_H

#include "cli/options.h"

ExitStatus command_run(Pool *pool, const Options *options, Error *error);
ExitStatus command_check(Pool *pool, const Options *options, Error *error);
ExitStatus command_ceiling(Pool *pool, const Options *options, Error *error);
ExitStatus command_gate(Pool *pool, const Options *options, Error *error);
ExitStatus command_why(Pool *pool, const Options *options, Error *error);
ExitStatus command_knobs(Pool *pool, const Options *options, Error *error);
ExitStatus command_report(Pool *pool, const Options *options, Error *error);
ExitStatus command_compare(Pool *pool, const Options *options, Error *error);
ExitStatus command_history(Pool *pool, const Options *options, Error *error);
ExitStatus command_bisect(Pool *pool, const Options *options, Error *error);
ExitStatus command_demo(Pool *pool, const Options *options, Error *error);
ExitStatus command_init(Pool *pool, const Options *options, Error *error);
ExitStatus command_describe(Pool *pool, const Options *options, Error *error);
ExitStatus command_help(Pool *pool, const Options *options, Error *error);
ExitStatus command_task(Pool *pool, const Options *options, Error *error);

#endif
