/* What a lesson draws. */
#ifndef SIMSWEEP_LESSONS_PICTURE_H
#define SIMSWEEP_LESSONS_PICTURE_H

#include "lessons/lesson.h"

/* A summary that is only for plots.h: each guide joins it as a sweep, and memory is left out. */
const Summary *lesson_picture(Pool *pool, const Summary *summary, const Trace *guides, size_t guide_count);

#endif
