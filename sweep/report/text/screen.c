#include "report/text/screen.h"

#include <stdlib.h>

/* With the lines that say where the files went, one curve takes 25 and two take under 50. */
enum { FIRST_CURVE_LINES = 21, FURTHER_CURVE_LINES = 23 };

/* From the fullest to the shortest. */
static const Brevity brevities[] = {
    {14, true, true},  {10, true, true},  {10, false, true}, {7, false, true},
    {7, false, false}, {5, false, false}, {3, false, false}, {2, false, false},
};

static size_t count_lines(const Brevity *brevity, Sections *sections, const void *subject) {
    char *text = NULL;
    size_t length = 0;
    FILE *draft = open_memstream(&text, &length);
    if (!draft)
        return 0;
    writer_write(writer_for_terminal, draft, brevity, sections, subject);
    fclose(draft);
    size_t lines = 0;
    for (size_t i = 0; i < length; i++)
        lines += text[i] == '\n';
    free(text);
    return lines;
}

void screen_write(FILE *out, size_t curves, Sections *sections, const void *subject) {
    const size_t allowed = FIRST_CURVE_LINES + (curves > 1 ? curves - 1 : 0) * FURTHER_CURVE_LINES;
    for (size_t i = 0; i < COUNT_OF(brevities); i++) {
        if (count_lines(&brevities[i], sections, subject) <= allowed) {
            writer_write(writer_for_terminal, out, &brevities[i], sections, subject);
            return;
        }
    }
    /* It overruns in any case, so it may as well keep its table. */
    writer_write(writer_for_terminal, out, &(Brevity){7, false, true}, sections, subject);
}
