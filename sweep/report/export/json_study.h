#ifndef SIMSWEEP_REPORT_EXPORT_JSON_STUDY_H
#define SIMSWEEP_REPORT_EXPORT_JSON_STUDY_H

#include "analyse/summary.h"

#include <jansson.h>

/* Adds the list "scalings". */
void summary_json_studies(json_t *parent, const Summary *summary);

#endif
