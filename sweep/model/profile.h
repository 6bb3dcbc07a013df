/* What a profiler found in one run: the count of each function, in the unit of the sweep's metric. No count
 * is in two functions, so they add up to the whole. */
#ifndef SIMSWEEP_MODEL_PROFILE_H
#define SIMSWEEP_MODEL_PROFILE_H

#include "base/text.h"

typedef struct {
    const char *name;   /* or its offset, as 0x615440, if the program is stripped */
    const char *object; /* the file name of its program or library; NULL if unknown */
    const char *caller; /* a library routine counts apart for each function that calls it; otherwise NULL */
} FunctionName;

/* A line of the function's source, or the line from which a library routine is called. */
typedef struct {
    const char *file;
    size_t
        line; /* without a file, the offset of a few instructions, which stand in for a line; 0 if unknown */
    double count;
} LineCount;

typedef struct {
    FunctionName id;
    double count;
    LineCount *lines; /* those that are known, and not negligible */
    size_t line_count;
} FunctionCount;

typedef struct {
    FunctionCount *functions;
    size_t function_count;
} Profile;

/* Texts that are equal only for the same function, and for the same line of it. */
const char *function_key(Pool *pool, FunctionName id);
const char *function_line_key(Pool *pool, size_t function, const LineCount *line);

bool function_is_unnamed(FunctionName id);

double profile_total(const Profile *profile);
void profile_scale(Profile *profile, double factor);
Profile profile_copy(Pool *pool, const Profile *profile);

#endif
