/* Progress on stderr: one line that is redrawn on a terminal, and a plain line now and then in a pipe. */
#ifndef SIMSWEEP_MEASURE_PROGRESS_H
#define SIMSWEEP_MEASURE_PROGRESS_H

#include <stdbool.h>

/* Whether a line would be shown before a step that is expected to take that long; NaN if unknown. */
bool progress_is_due(double step_s);

/* seconds_left is NaN if unknown. */
__attribute__((format(printf, 2, 3))) void progress_show(double seconds_left, const char *format, ...);

/* Takes the line off the terminal. */
void progress_clear(void);

void progress_silence(void);

#endif
