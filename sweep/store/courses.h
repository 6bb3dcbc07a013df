/* A course as one cell of samples.csv: "UNTIMED TICKS", and for each lane a "/" and its whole numbers. */
#ifndef SIMSWEEP_STORE_COURSES_H
#define SIMSWEEP_STORE_COURSES_H

#include "model/course.h"

#include <stdbool.h>

#define COURSE_COLUMN "tick_course"

/* Empty for a sample without ticks. */
const char *courses_format(Pool *pool, const Course *course);

/* False if the cell is neither empty nor a course. */
bool courses_parse(Pool *pool, const char *cell, Course *course);

#endif
