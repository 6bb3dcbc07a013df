/* The parts of a report that are about studies of scaling. Each is silent for a run that has none. */
#ifndef SIMSWEEP_REPORT_TEXT_SECTION_STUDY_H
#define SIMSWEEP_REPORT_TEXT_SECTION_STUDY_H

#include "report/text/writer.h"

/* A table and the law for each. */
void section_studies(Writer *writer, const Summary *summary);

/* Each one's warnings and answer, and a note on each sweep that may be a study. */
void section_studies_verdict(Writer *writer, const Summary *summary);

#endif
