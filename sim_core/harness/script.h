/* The inputs of a whole run, each with the tick that it is queued for. As text, an input is
 *
 *     TICK:step=20ms    TICK:rate=150%    TICK:drop=COUNT@X,Y
 *
 * The first tick is 1. Inputs for one tick keep the order in which they were added. */
#ifndef ECO_SCRIPT_H
#define ECO_SCRIPT_H

#include "world/error.h"
#include "world/input.h"

enum { MOST_CUES = 10000, CUE_TEXT_SIZE = 96 };

typedef struct {
    uint32_t tick;
    Input input;
} Cue;

/* Starts as {0}. */
typedef struct {
    Cue *cues; /* in order of tick */
    uint32_t count;
} Script;

EcoStatus script_add(Script *script, Cue cue, EcoError *error);
EcoStatus script_parse(Script *script, const char *text, EcoError *error);

/* Refuses a script that has an input after the last tick. */
EcoStatus script_fits(const Script *script, uint32_t ticks, EcoError *error);

/* Forgets the inputs after a tick. */
void script_truncate(Script *script, uint32_t ticks);

void script_release(Script *script);

/* Text that script_parse reads back as exactly the same cue. */
const char *cue_format(const Cue *cue, char text[CUE_TEXT_SIZE]);

#endif
