/* Measures a lesson in the time that a room will wait, however slow the machine. */
#ifndef SIMSWEEP_CLI_LESSON_MEASURE_H
#define SIMSWEEP_CLI_LESSON_MEASURE_H

#include "cli/lesson.h"
#include "measure/workbench.h"

/* Reads and plans the lesson's config, and makes its folder: a new one under results/ if `folder` is NULL. */
bool lesson_prepare(Pool *pool, const Lesson *lesson, const char *folder, Workbench *bench, Error *error);

/* Samples in rounds until they are done or `allowed_s` is up. A note in the run says if it was the latter. */
bool lesson_measure(const Lesson *lesson, Workbench *bench, double allowed_s, Error *error);

#endif
