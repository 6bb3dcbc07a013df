/* Progress on stderr: lines that are redrawn on a terminal, and plain ones now and then in a pipe. */
#ifndef SIMSWEEP_MEASURE_PROGRESS_H
#define SIMSWEEP_MEASURE_PROGRESS_H

#include "model/sweep.h"

/* Whether a line would be shown before a step that is expected to take that long; NaN if unknown. */
bool progress_is_due(double step_s);

/* Starts what is shown with the largest points measured so far. A pipe gets them only while the table grows.
 */
void progress_table(const Sweep *sweep, bool is_growing);

/* seconds_left is NaN if unknown. */
__attribute__((format(printf, 2, 3))) void progress_show(double seconds_left, const char *format, ...);

/* Takes it all off the terminal. */
void progress_clear(void);

void progress_silence(void);

#endif
