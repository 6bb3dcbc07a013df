/* The lessons of `simsweep demo`: their words, and what each finds in a run. Nothing here measures. */
#ifndef SIMSWEEP_LESSONS_LESSON_H
#define SIMSWEEP_LESSONS_LESSON_H

#include "report/chart/chart.h"
#include "report/text/writer.h"

/* What one run says. Every number in it comes from that run's samples. */
typedef struct {
    const char *clue;     /* what the room is told before it predicts; NULL if too little was measured */
    const char *evidence; /* true whether or not the effect showed */
    bool shows_effect;
    Table table;

    /* Curves that are worked out from the samples, to draw beside them. Each has a label and dots. */
    Trace *guides;
    size_t guide_count;
    bool guides_are_in_pictures; /* already, so that only the terminal needs them */
} Finding;

/* The lesson's sweeps, each with a fit. */
typedef struct {
    const Run *run;
    const SweepSummary *first;
    const SweepSummary *second;
} Subject;

typedef void Finder(Pool *pool, const Subject *subject, Finding *finding);

typedef struct {
    const char *name; /* also of its config */
    const char *title;
    const char *story;
    const char *question;
    const char *moral;    /* said only if the run shows the effect */
    const char *expected; /* what the run must show, said if it does not */
    const char *sweeps[2];
    bool loads_second_sweep;
    Finder *find;
} Lesson;

enum { LESSON_COUNT = 7 };

extern const Lesson lessons[LESSON_COUNT];

/* NULL on failure, which names the nearest lesson. */
const Lesson *lesson_named(Pool *pool, const char *name, Error *error);

Finding lesson_find(Pool *pool, const Lesson *lesson, const Summary *summary);

/* The moral, or else a warning that this run did not show the effect. */
Phrase lesson_conclusion(Pool *pool, const Lesson *lesson, const Finding *finding);

/* For the lessons' table. */

Finder lesson_find_wrong_axis;
Finder lesson_find_cure;
Finder lesson_find_moved_mean;
Finder lesson_find_hidden_term;
Finder lesson_find_steep_function;
Finder lesson_find_fixed_cost;

/* For the finders. */

/* The largest point that has a minimum. A sweep that has a fit has one. */
const PointSummary *lesson_top_point(const SweepSummary *sweep);

/* The point at that n, or NULL unless it has a minimum. */
const PointSummary *lesson_point_at(const SweepSummary *sweep, double n);

/* "3.1 times more", or "less" for a ratio below 1. */
const char *lesson_times_more(Pool *pool, double ratio);

/* Its address holds until the next is added. */
Trace *lesson_add_guide(Pool *pool, Finding *finding, const char *label);

#endif
