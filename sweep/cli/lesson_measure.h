/* Measures a lesson in the time that a room will wait, however slow the machine. */
#ifndef SIMSWEEP_CLI_LESSON_MEASURE_H
#define SIMSWEEP_CLI_LESSON_MEASURE_H

#include "cli/lesson.h"
#include "measure/workbench.h"

/* Plans the lesson's config, makes its folder and opens its target. A NULL folder is a new one under
 * results/. */
bool lesson_prepare(Pool *pool, const Lesson *lesson, const char *folder, Workbench *bench, Error *error);

/* Samples in rounds until they are done or `allowed_s` is up. A note in the run says if it was the latter. */
bool lesson_measure(const Lesson *lesson, Workbench *bench, double allowed_s, Error *error);

#endif
