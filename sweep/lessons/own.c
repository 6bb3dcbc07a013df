/* A lecturer's own lesson. Its words come from the config, and its answer is what `simsweep run` would say.
 */
#include "lessons/lesson.h"

#include "report/selection.h"

/* No program can tell whether a run bears out the lecturer's moral, so any run that has an answer gets it. */
static void find_verdict(Pool *pool, const Subject *subject, Finding *finding) {
    const PointSummary *top = lesson_top_point(subject->first);
    const Sweep *first = subject->first->sweep;
    finding->clue = pool_format(pool, "At %s = %s, '%s' takes %s.", phrase_scale(first),
                                units_count(top->point->n).text, first->name, phrase_minimum(pool, top));
    finding->evidence = phrase_headline(pool, subject->summary).text;
    finding->shows_effect = true;
    finding->answers = charts_of_run(pool, subject->summary, subject->title);
    for (size_t i = 0; i < select_sweep_count(subject->summary); i++)
        lesson_put_sweep_row(pool, subject->run, select_sweep(subject->summary, i), &finding->table);
}

static bool check_config(const Config *config, Error *error) {
    if (!config->lesson.question.text)
        return fail_at(error, config->file, 0,
                       "a lesson needs a question; add a [lesson] section with 'question = ...'");
    if (config->lesson.solution.text && !config->lesson.exercise.text)
        return fail_setting(error, config, config->lesson.solution,
                            "this solves nothing; add 'exercise = ...'");
    return (config->sweep_count > 0 && text_equal(config->sweeps->section.kind, "sweep")) ||
           fail_at(error, config->file, 0,
                   "a lesson shows its first [sweep] with the question; put one before any grid or study");
}

const Lesson *lesson_of_config(Pool *pool, const Config *config, Error *error) {
    if (!check_config(config, error))
        return NULL;
    Lesson *lesson = pool_alloc(pool, 1, sizeof *lesson);
    *lesson = (Lesson){.name = config->file,
                       .title = config->report.title.text ? config->report.title.text : "Make a prediction",
                       .story = config->lesson.story.text,
                       .question = config->lesson.question.text,
                       .moral = config->lesson.moral.text,
                       .expected = "no size should fail, and the first sweep needs enough sizes for a curve",
                       .exercise = config->lesson.exercise.text,
                       .solution = config->lesson.solution.text,
                       .sweeps = {config->sweeps->section.name},
                       .is_measured_as_run = true,
                       .find = find_verdict};
    return lesson;
}
