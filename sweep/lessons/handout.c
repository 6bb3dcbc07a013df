#include "lessons/handout.h"

#include "report/chart/figure.h"
#include "report/text/page.h"
#include "report/text/sections.h"

enum { MOST_FAILURES_SHOWN = 1 };

void handout_answer(Writer *writer, const Handout *handout) {
    const Phrase conclusion = lesson_conclusion(writer->pool, handout->lesson, handout->finding);
    writer_table(writer, &handout->finding->table);
    writer_paragraphs(writer, phrase_run_notes(writer->pool, handout->summary->run));
    section_failures(writer, handout->summary, MOST_FAILURES_SHOWN);
    writer_paragraph(writer, TONE_PLAIN, handout->finding->evidence);
    if (conclusion.text)
        writer->headline(writer, conclusion);
}

static void open_fold(Writer *writer, const char *label) {
    fprintf(writer->out, "<details><summary>%s</summary>\n", label);
}

static void close_fold(Writer *writer) {
    fputs("</details>\n", writer->out);
}

static void put_exercise(Writer *writer, const Lesson *lesson) {
    writer->heading(writer, HEADING_SECTION, "Exercise");
    writer_paragraph(writer, TONE_PLAIN, lesson->exercise);
    if (lesson->solution) {
        open_fold(writer, "Show the solution");
        writer_paragraph(writer, TONE_PLAIN, lesson->solution);
        close_fold(writer);
    }
}

/* The exercise takes the answer for granted, so it is inside the answer's fold. */
static void put_lesson(Writer *writer, const void *subject) {
    const Handout *handout = subject;
    const Lesson *lesson = handout->lesson;
    const Finding *finding = handout->finding;
    writer->heading(writer, HEADING_TITLE, lesson->title);
    writer_paragraph(writer, TONE_PLAIN, lesson->story);
    writer_paragraph(writer, TONE_PLAIN, finding->clue);
    writer->headline(writer, (Phrase){lesson->question, TONE_PLAIN});
    if (finding->clue)
        figure_put(writer->out, &finding->picture);
    open_fold(writer, "Make a prediction, then show the answer");
    if (finding->answers.count > 0)
        figure_put(writer->out, finding->answers.items);
    handout_answer(writer, handout);
    if (lesson->exercise)
        put_exercise(writer, lesson);
    open_fold(writer, "Show the config");
    writer->verbatim(writer, handout->summary->run->provenance.config_text);
    close_fold(writer);
    close_fold(writer);
}

void handout_write(FILE *out, const Handout *handout) {
    page_write(out, handout->lesson->title, put_lesson, handout);
}

Charts handout_slides(Pool *pool, const Handout *handout) {
    const Finding *finding = handout->finding;
    Charts slides = {0};
    if (finding->clue) {
        Chart question = finding->picture;
        question.title = handout->lesson->question;
        phrases_add(pool, &question.captions, TONE_PLAIN, handout->lesson->story);
        *POOL_APPEND(pool, slides.items, slides.count) = question;
    }
    for (size_t i = 0; i < finding->answers.count; i++)
        *POOL_APPEND(pool, slides.items, slides.count) = finding->answers.items[i];
    return slides;
}
