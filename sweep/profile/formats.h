/* The readers of what profilers write. Each takes text that ends in a NUL, which it changes, and adds what it
 * finds to the tally. `file` names the text in messages. */
#ifndef SIMSWEEP_PROFILE_FORMATS_H
#define SIMSWEEP_PROFILE_FORMATS_H

#include "profile/tally.h"

typedef bool ProfileReader(const char *file, char *text, Tally *tally, Error *error);

/* callgrind's format, of whose events the first is read. */
ProfileReader callgrind_read;
bool callgrind_recognises(const char *text);

/* Folded stacks: "main;step;find 123". A frame may end in " (FILE:LINE)". */
ProfileReader folded_read;

/* The output of perf script -F ip,sym,dso: a frame to a line, and an empty line after each sample. */
ProfileReader perf_script_read;

#endif
