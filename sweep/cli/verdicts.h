/* From a summary's gate to CI: JUnit, annotations and the exit status. */
#ifndef SIMSWEEP_CLI_VERDICTS_H
#define SIMSWEEP_CLI_VERDICTS_H

#include "analyse/summary.h"
#include "cli/options.h"

ExitStatus verdicts_publish(const Options *options, const Summary *summary, Error *error);

#endif
