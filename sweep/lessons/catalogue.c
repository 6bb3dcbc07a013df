/* The bundled lessons, in the order in which they are listed. */
#include "lessons/lesson.h"

extern const Lesson lesson_which_knob, lesson_wrong_axis, lesson_constant_density, lesson_mean_vs_min,
    lesson_too_small, lesson_count_it, lesson_start_up, lesson_out_of_memory, lesson_lucky_seed,
    lesson_young_world, lesson_the_cure;

const Lesson *const lessons[] = {
    &lesson_wrong_axis,  &lesson_constant_density, &lesson_mean_vs_min,   &lesson_too_small,
    &lesson_count_it,    &lesson_start_up,         &lesson_out_of_memory, &lesson_lucky_seed,
    &lesson_young_world, &lesson_the_cure,         &lesson_which_knob,
};

const size_t lesson_count = COUNT_OF(lessons);

const Lesson *lesson_named(Pool *pool, const char *name, Error *error) {
    Names names = {0};
    for (size_t i = 0; i < lesson_count; i++)
        names_add(pool, &names, lessons[i]->name);
    const size_t index = names_find(&names, name);
    if (index != NOT_FOUND)
        return lessons[index];
    error_set(error, STATUS_BAD_INPUT, "there is no lesson '%.80s'; %s", name,
              names_suggest(pool, &names, name));
    return NULL;
}
