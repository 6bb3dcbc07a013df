/* The search for the first bad commit: what is known of each, and which to try next. */
#ifndef SIMSWEEP_ANALYSE_COMPARE_BISECTION_H
#define SIMSWEEP_ANALYSE_COMPARE_BISECTION_H

#include "analyse/summary.h"

typedef struct {
    Revision revision;
    Verdict verdict;     /* under if it is good, over if it is bad, and none while it is untried */
    const Gate *gate;    /* NULL if it was not judged, as the first commit is not against itself */
    const char *failure; /* why it did not build */
} Suspect;

typedef struct {
    const char *title;
    Suspect *suspects; /* oldest first */
    size_t count;
    size_t build_count;
    const Gate *confirmation; /* of the answer against its parent; NULL if it did not come to that */
    bool is_contradicted;     /* that did not bear the answer out */
} Bisection;

/* The first bad commit is after `good`, and no later than `bad`. */
typedef struct {
    size_t good;
    size_t bad;
} Bracket;

/* Whether the first commit is good and the last bad, without which there is nothing to search for. */
bool bisection_has_ends(const Bisection *bisection);

/* If the answer was contradicted, one of its two ends was misjudged, so the bracket is the next wider one. */
Bracket bisection_bracket(const Bisection *bisection);

/* The middle of the longest stretch of untried commits in the bracket, or NOT_FOUND. */
size_t bisection_next(const Bisection *bisection);

/* NULL unless the search has come down to one commit. */
const Suspect *bisection_first_bad(const Bisection *bisection);

/* Ends that are not good and bad are bad input, unless one could not be measured. */
ExitStatus bisection_status(const Bisection *bisection);

#endif
