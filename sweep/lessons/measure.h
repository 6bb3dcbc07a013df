/* Measures a lesson in the time that a room will wait, however slow the machine. */
#ifndef SIMSWEEP_LESSONS_MEASURE_H
#define SIMSWEEP_LESSONS_MEASURE_H

#include "lessons/lesson.h"
#include "measure/experiment.h"

/* The lesson of that name, or else of that file, with its config. NULL on failure. */
const Lesson *lesson_read(Pool *pool, const char *name, Config *config, Error *error);

/* Plans the experiment's config, makes its folder and opens its target. A NULL folder is a new one under
 * results/. */
bool lesson_prepare(Pool *pool, const Lesson *lesson, const char *folder, Experiment *experiment,
                    Error *error);

/* Samples in rounds until they are done or `allowed_s` is up. A note in the run says if it was the latter. */
bool lesson_measure(const Lesson *lesson, Experiment *experiment, double allowed_s, Error *error);

#endif
