/* The words of each lesson, and its finder. */
#include "lessons/lesson.h"

const Lesson lessons[LESSON_COUNT] = {
    {.name = "wrong-axis",
     .title = "A sweep on the wrong axis",
     .story = "Each tick, every target looks for its nearest forager. In production both populations grow "
              "with n. To keep things simple, our sweep holds the foragers and grows only the targets.",
     .question = "What does production take at the same n: about the same, twice as long, or far longer?",
     .moral = "With foragers held, each target has as few neighbours as ever, so the costly term never "
              "grows. Sweep along the axis that production grows on.",
     .expected = "production should be at least twice as slow as the sweep, and clearly steeper",
     .sweeps = {"targets-only", "as-in-production"},
     .find = lesson_find_wrong_axis},
    {.name = "constant-density",
     .title = "A world that grows when production's does not",
     .story = "Our sweep grows foragers and targets just as production does. As many benchmarks do, it also "
              "grows the world to keep the density constant. Production has one map of a fixed size.",
     .question = "The populations are the same. What does production take at the same n?",
     .moral = "The cost follows the density, which the sweep held and production does not. What stays "
              "fixed is as much a part of the axis as what grows.",
     .expected = "production should be at least twice as slow as the sweep, and clearly steeper",
     .sweeps = {"growing-world", "as-in-production"},
     .find = lesson_find_wrong_axis},
    {.name = "mean-vs-min",
     .title = "The mean and the minimum on a busy machine",
     .story = "We measure the same points twice: first in peace, and then while other processes take the "
              "target's CPU in bursts. The work is the same in every sample.",
     .question = "Under the bursts, which will have moved: the mean, the minimum, both or neither?",
     .moral = "The two curves of minima lie on each other. Interference only adds time, so the minimum "
              "estimates the cost. The distance from it to the "
              "mean says how busy the machine was.",
     .expected = "the means should rise by a quarter or more while the minima stay close. Other work on "
                 "this machine, or a changing clock speed, can hide that",
     .sweeps = {"quiet", "loaded"},
     .loads_second_sweep = true,
     .find = lesson_find_moved_mean},
    {.name = "too-small",
     .title = "A range that ends too soon",
     .story = "This sweep is on production's axis. To save time it stops at a small n, and a fitted curve "
              "carries it on to the scale that matters.",
     .question = "How close will that prediction be: within 10%, within a factor of two, or further off?",
     .moral = "A term that is too small to see in the range can be the whole cost beyond it, and no "
              "interval allows for that. Measure at the scale that you must hold.",
     .expected = "the large range should take at least twice what the small one predicts",
     .sweeps = {"small", "large"},
     .find = lesson_find_hidden_term},
    {.name = "count-it",
     .title = "Counting finds what a clock cannot",
     .story = "This is the simulator of too-small, on a range that still looks nearly linear. In place of "
              "timing it, valgrind counts the instructions "
              "of each function, and a count has no noise.",
     .question = "Can these sizes show which function will cost most at production's size?",
     .moral = "A term that is lost in a clock's noise is plain in the counts of the function that has it. "
              "Count to "
              "find growth, and time to judge a budget.",
     .expected = "the small range should show a function that grows faster than n, and the large one that it "
                 "costs most",
     .sweeps = {"small", "large"},
     .find = lesson_find_steep_function},
    {.name = "start-up",
     .title = "A fixed cost that flattens the curve",
     .story = "We time the whole ecosim program, from its start to its exit, in a world of constant density. "
              "Then we lay a straight line through the times on logarithmic axes, and read its slope.",
     .question = "If that is the exponent, each entity gets cheaper for ever. What is the real exponent?",
     .moral = "Where start-up is most of the time the curve is flat, and it drags the line down with it. "
              "Take the fixed cost out before you read an exponent.",
     .expected = "the fit should find a fixed cost, and an exponent clearly above the plain slope",
     .sweeps = {"whole-process"},
     .find = lesson_find_fixed_cost},
    {.name = "the-cure",
     .title = "Fixing the binding system",
     .story = "The binned search has cells of a fixed size, which fill up as the world does. The adaptive "
              "search shrinks its cells instead. Nothing else changes.",
     .question = "Only that one system is changed. How far does the ceiling move?",
     .moral = "The sweep named the system to fix, and the same sweep shows what the fix is worth. Then look "
              "at what binds next.",
     .expected = "the ceiling should move out by half or more, with the same final state",
     .sweeps = {"binned", "adaptive"},
     .find = lesson_find_cure},
};

const Lesson *lesson_named(Pool *pool, const char *name, Error *error) {
    Names names = {0};
    for (size_t i = 0; i < LESSON_COUNT; i++)
        names_add(pool, &names, lessons[i].name);
    const size_t index = names_find(&names, name);
    if (index != NOT_FOUND)
        return &lessons[index];
    error_set(error, STATUS_BAD_INPUT, "there is no lesson '%.80s'; %s", name,
              names_suggest(pool, &names, name));
    return NULL;
}
