/* From a suite's verdicts to CI: JUnit, annotations and the exit status. */
#ifndef SIMSWEEP_CLI_VERDICTS_H
#define SIMSWEEP_CLI_VERDICTS_H

#include "analyse/claims/suite.h"
#include "cli/options.h"

GateRules verdicts_rules(const Options *options);

/* Writes --markdown, as a reviewer's summary. */
bool verdicts_write_markdown(const Options *options, const Suite *suite, Error *error);

ExitStatus verdicts_publish(const Options *options, const Suite *suite, Error *error);

#endif
