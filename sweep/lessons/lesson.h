/* The lessons of `simsweep demo`: their words, and what each finds in a run. Nothing here measures. */
#ifndef SIMSWEEP_LESSONS_LESSON_H
#define SIMSWEEP_LESSONS_LESSON_H

#include "config/config.h"
#include "report/chart/chart.h"
#include "report/text/writer.h"

/* What one run says. Every number in it comes from that run's samples. */
typedef struct {
    const char *clue;     /* what the room is told before it predicts; NULL if too little was measured */
    const char *evidence; /* true whether or not the effect showed */
    bool shows_effect;
    Table table;

    /* What misleads, to show with the question. It starts as the first sweep's bare minima, and a finder may
     * add to it or replace it. lesson_find gives it its title and frame. */
    Chart picture;

    /* The pictures of the answer, the main one first. Unless the finder adds some, charts_of_lesson does. */
    Charts answers;

    /* Curves that are worked out from the samples, to draw beside them. Each has a label and dots. */
    Trace *guides;
    size_t guide_count;
    bool guides_are_in_pictures; /* already, so that only the terminal needs them */
} Finding;

/* The run, and the sweeps that the lesson names, each with a fit. */
typedef struct {
    const char *title;
    const Summary *summary;
    const Run *run;
    const SweepSummary *first;
    const SweepSummary *second;
} Subject;

typedef void Finder(Pool *pool, const Subject *subject, Finding *finding);

typedef struct {
    const char *name;  /* also of its config */
    const char *title; /* seen before the question, like the story, so it must not answer it */
    const char *story;
    const char *question;
    const char *moral;    /* said only if the run shows the effect */
    const char *expected; /* what the run must show, said if it does not */
    const char *exercise; /* a change to the config, and a question about it */
    const char *solution;
    const char *sweeps[2]; /* that the finder needs, if any */
    bool
        is_measured_as_run; /* by `simsweep run`'s rules and with no time limit, instead of in plain rounds */
    RunKind kind;           /* of sweeps, unless it says otherwise */
    bool loads_second_sweep;
    Finder *find;
} Lesson;

extern const Lesson *const lessons[];
extern const size_t lesson_count;

/* NULL on failure, which names the nearest lesson. */
const Lesson *lesson_named(Pool *pool, const char *name, Error *error);

/* A lecturer's own, from [lesson]. NULL on failure. */
const Lesson *lesson_of_config(Pool *pool, const Config *config, Error *error);

Finding lesson_find(Pool *pool, const Lesson *lesson, const Summary *summary);

/* The moral, or else a warning that this run did not show the effect. */
Phrase lesson_conclusion(Pool *pool, const Lesson *lesson, const Finding *finding);

/* For the finders. */

/* A row with its axis, exponent, prediction and ceiling. */
void lesson_put_sweep_row(Pool *pool, const Run *run, const SweepSummary *sweep, Table *table);

/* The largest point that has a minimum. A sweep that has a fit has one. */
const PointSummary *lesson_top_point(const SweepSummary *sweep);

/* The point at that n, or NULL unless it has a minimum. */
const PointSummary *lesson_point_at(const SweepSummary *sweep, double n);

/* "3.1 times more", or "less" for a ratio below 1. */
const char *lesson_times_more(Pool *pool, double ratio);

/* Its address holds until the next is added. */
Trace *lesson_add_guide(Pool *pool, Finding *finding, const char *label);

/* Draws a finished guide with the question too. */
void lesson_show_guide(Pool *pool, Finding *finding, const Trace *guide);

#endif
