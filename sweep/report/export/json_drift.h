#ifndef SIMSWEEP_REPORT_EXPORT_JSON_DRIFT_H
#define SIMSWEEP_REPORT_EXPORT_JSON_DRIFT_H

#include "analyse/summary.h"
#include "report/export/members.h"

/* A sweep's "drift", which is null without ticks. */
void json_put_drift(json_t *parent, const SweepSummary *sweep);

#endif
