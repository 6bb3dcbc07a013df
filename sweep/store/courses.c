#include "store/courses.h"

#include "base/text.h"
#include "base/units.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

const char *courses_format(Pool *pool, const Course *course) {
    if (course->ticks == 0)
        return "";
    Names words = {0};
    names_append(pool, &words,
                 pool_format(pool, "%" PRIu64 " %" PRIu64, course->untimed_ticks, course->ticks));
    for (size_t i = 0; i < course->lane_count * course_length(course); i++)
        names_append(
            pool, &words,
            pool_format(pool, "%s%.0f", i % course_length(course) == 0 ? "/ " : "", course->sums[i]));
    return names_join(pool, &words, " ");
}

static bool take_number(const char **cell, const char *before, double *number) {
    const char *start = text_after(*cell, before);
    if (!start || !isdigit((unsigned char)*start))
        return false;
    char *end;
    *number = strtod(start, &end);
    *cell = end;
    return *number < 1e30;
}

bool courses_parse(Pool *pool, const char *cell, Course *course) {
    double untimed, ticks;
    if (!*cell)
        return true;
    if (!take_number(&cell, "", &untimed) || !take_number(&cell, " ", &ticks) || ticks < 1 ||
        untimed + ticks > LARGEST_SCALE)
        return false;
    *course = (Course){(uint64_t)untimed, .ticks = (uint64_t)ticks};
    while (*cell) {
        double *lane = course_add_lane(pool, course);
        for (size_t i = 0; i < course_length(course); i++)
            if (!take_number(&cell, i == 0 ? " / " : " ", &lane[i]))
                return false;
    }
    return course->lane_count >= LANE_FIRST_SYSTEM;
}
