/* demo: lists the lessons, or gives one. */
#include "cli/commands.h"

#include "base/own_files.h"
#include "cli/outputs.h"
#include "config/command_line.h"
#include "host/interrupt.h"
#include "lessons/handout.h"
#include "lessons/measure.h"

#include <poll.h>
#include <unistd.h>

/* Leaves a slow machine the time to draw, within the 20 s that a lesson may take. */
static const double measuring_time_s = 11;

/* Bash completion takes the first word of each indented line. */
static void list_lessons(void) {
    puts("Lessons on how a sweep misleads. Each is measured live, in a few seconds.\n");
    for (size_t i = 0; i < lesson_count; i++)
        printf("  %-18s%s\n", lessons[i]->name, lessons[i]->title);
    puts("\nGive one with: simsweep demo LESSON\nOr give your own: simsweep demo FILE.ini");
}

/* A plain read would be restarted after Ctrl-C. */
static bool wait_for_the_room(Error *error) {
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        return true;
    fputs("\n  Make a prediction, then press Enter. ", stdout);
    fflush(stdout);
    struct pollfd sources[] = {{.fd = STDIN_FILENO, .events = POLLIN},
                               {.fd = interrupt_descriptor(), .events = POLLIN}};
    char line[4096];
    const bool has_input = poll(sources, COUNT_OF(sources), -1) > 0 && !interrupt_signal();
    if (!has_input || read(STDIN_FILENO, line, sizeof line) <= 0)
        putchar('\n');
    return !interrupt_signal() || fail_broken(error, "interrupted");
}

/* The sketch carries the warning of a wrong axis, which must be shown even if gnuplot cannot draw. */
static void sketch(Pool *pool, Writer *writer, const Summary *summary, const Finding *finding) {
    const Charts charts = finding->guides_are_in_pictures
                              ? charts_of_lesson(pool, summary, "", finding->guides, finding->guide_count)
                              : finding->answers;
    if (plots_draw_in_terminal(stdout, charts, &(Error){0}))
        return;
    FOR_EACH (const SweepSummary, sweep, summary->sweeps, summary->sweep_count)
        writer_paragraph(writer, TONE_WARNING, phrase_named_axis_warning(pool, sweep->sweep->name, sweep));
}

static bool teach(Pool *pool, Writer *writer, const Lesson *lesson, const Summary *summary,
                  const Finding *finding, Error *error) {
    if (finding->clue) {
        writer_paragraph(writer, TONE_PLAIN, finding->clue);
        writer->headline(writer, (Phrase){lesson->question, TONE_PLAIN});
        if (!wait_for_the_room(error))
            return false;
    }
    sketch(pool, writer, summary, finding);
    handout_answer(writer, &(Handout){lesson, summary, finding});
    putchar('\n');
    fflush(stdout);
    return true;
}

static bool leave_handout(Pool *pool, const Handout *handout, const char *folder, Error *error) {
    OutputFile page;
    if (!own_file_create(pool, &page, files_join(pool, folder, "lesson.html"), error))
        return false;
    handout_write(page.stream, handout);
    if (!own_file_commit(&page, error))
        return false;
    fprintf(stderr, "Lesson:   %s\n", page.path);
    return true;
}

/* report.html shows only what was measured; the slides have the guides too. */
static bool leave_files(Pool *pool, const Options *options, const Lesson *lesson, const Summary *summary,
                        const Finding *finding, const char *folder, Error *error) {
    const PlotOptions plots = {outputs_plot_folder(pool, options, folder), lesson->title, .for_slides = true};
    const Handout handout = {lesson, summary, finding};
    const Charts slides = options->values[OPTION_NO_PLOTS] ? (Charts){0} : handout_slides(pool, &handout);
    const Options page_only = {.values[OPTION_NO_PLOTS] = ""};
    PlotResult result;
    if (!leave_handout(pool, &handout, folder, error) ||
        !outputs_draw(pool, &page_only, summary, folder, &plots, error) ||
        !plots_draw_charts(pool, slides, &plots, &result, error))
        return false;
    outputs_mention_plots(&result, plots.folder, error);
    fprintf(stderr, "Config:   change it, then: simsweep %s %s\n", run_kind_names[lesson->kind],
            command_line_quote(pool, files_join(pool, folder, "config.ini")));
    return true;
}

/* As for run, what is shown comes from the stored files. */
static bool present(Pool *pool, const Options *options, Writer *writer, const Lesson *lesson,
                    const char *folder, Error *error) {
    Run run;
    if (!store_load(pool, folder, &run, error)) {
        error->status = STATUS_BROKEN;
        return false;
    }
    const Summary *summary = summarise(pool, &run);
    const Finding finding = lesson_find(pool, lesson, summary);
    return teach(pool, writer, lesson, summary, &finding, error) &&
           leave_files(pool, options, lesson, summary, &finding, folder, error) &&
           (summary->failed_points == 0 || fail_broken(error, "the lesson's target failed"));
}

static bool give_lesson(Pool *pool, const Options *options, Error *error) {
    Experiment experiment = {0};
    const Lesson *lesson = lesson_read(pool, options->operands.items[0], &experiment.config, error);
    if (!lesson || !lesson_prepare(pool, lesson, options->values[OPTION_OUT], &experiment, error)) {
        experiment_close(&experiment);
        return false;
    }
    const char *folder = store_folder(experiment.session.store);
    Writer writer = writer_for_terminal(pool, stdout);
    writer.heading(&writer, HEADING_TITLE, lesson->title);
    writer_paragraph(&writer, TONE_PLAIN, lesson->story);
    fflush(stdout);
    const bool measured = lesson_measure(lesson, &experiment, measuring_time_s, error);
    experiment_close(&experiment);
    const bool ok = measured && present(pool, options, &writer, lesson, folder, error);
    fflush(stdout);
    return interrupt_signal() ? fail_broken(error, "interrupted; what was measured is in %s", folder) : ok;
}

ExitStatus command_demo(Pool *pool, const Options *options, Error *error) {
    if (options->operands.count == 0) {
        list_lessons();
        return STATUS_OK;
    }
    return give_lesson(pool, options, error) ? STATUS_OK : error->status;
}
