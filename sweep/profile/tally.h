/* Adds up counts, as a reader finds them, into a Profile. A Tally starts zeroed but for its pool. */
#ifndef SIMSWEEP_PROFILE_TALLY_H
#define SIMSWEEP_PROFILE_TALLY_H

#include "base/error.h"
#include "base/index.h"
#include "model/profile.h"

/* The limits on the profile of one run. */
enum { LARGEST_PROFILE_BYTES = 500 * 1000 * 1000, MOST_PROFILED_FUNCTIONS = 200 * 1000 };
#define LARGEST_COUNT 1e19

typedef struct {
    Pool *pool;
    Profile profile;
    Index functions;
    Index lines;
    Index paths;
} Tally;

/* The strings must live as long as the pool. */
void tally_add(Tally *tally, FunctionName id, LineCount place);

/* Says by which path a part of what tally_add gave the function came. The callers are copied. */
void tally_add_path(Tally *tally, FunctionName id, PathCount path);

/* A profiler that knows whose code a frame is sets id.owner; if not, symbols_owner decides. */
typedef struct {
    FunctionName id;
    const char *file; /* NULL if unknown */
    size_t line;      /* that was running, or that made the call; 0 if unknown */
} Frame;

/* Charges a whole stack, innermost frame first, to the nearest frame of the user's own, and keeps the path to
 * it. The count may be of anything that adds up: samples, microseconds, bytes. */
void tally_add_stack(Tally *tally, const Frame *frames, size_t depth, double count);

bool tally_check_size(size_t function_count, Error *error);

/* Ends the tally, which must be done on failure too. */
Profile tally_finish(Tally *tally);

#endif
