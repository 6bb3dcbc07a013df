/* The runs of a line of commits. */
#ifndef SIMSWEEP_MODEL_HISTORY_H
#define SIMSWEEP_MODEL_HISTORY_H

#include "model/run.h"

typedef struct {
    Revision revision;
    const char *failure; /* why it could not be built or measured */
    Run *run;            /* NULL if it failed, or is still to be measured */
    Run *before;         /* the last commit before it that could be measured, in turns with it; else NULL */
    const char *run_folder; /* of those two, within the history's own folder */
    const char *before_folder;
} HistoryEntry;

typedef struct {
    const char *title;
    HistoryEntry *entries; /* oldest first */
    size_t count;
    size_t range_count; /* of the commits that those were chosen from */
    double limit;       /* the least change that is a step, as a share */
    bool is_in_turns;   /* false for runs that were gathered from elsewhere */
    bool is_unseen;     /* while measuring: the job's files could not be watched */
    size_t runs_without_commit;
} History;

#define HISTORY_DEFAULT_LIMIT 0.05

#endif
