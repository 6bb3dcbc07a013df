/* What a lesson leaves for a class. The question comes first, and nothing beside it answers it. */
#ifndef SIMSWEEP_LESSONS_HANDOUT_H
#define SIMSWEEP_LESSONS_HANDOUT_H

#include "lessons/lesson.h"

typedef struct {
    const Lesson *lesson;
    const Summary *summary;
    const Finding *finding;
} Handout;

/* lesson.html. */
void handout_write(FILE *out, const Handout *handout);

/* The slide of the question, if enough was measured to ask it, and then those of the answer. */
Charts handout_slides(Pool *pool, const Handout *handout);

/* The table, the evidence and the conclusion, for the page and the terminal alike. */
void handout_answer(Writer *writer, const Handout *handout);

#endif
