/* Adds up what [timers] match as the output streams past, in memory that does not grow with it. */
#ifndef SIMSWEEP_TARGET_COMMAND_TIMERS_H
#define SIMSWEEP_TARGET_COMMAND_TIMERS_H

#include "config/config.h"
#include "model/sample.h"
#include "model/schema.h"
#include "target/output.h"

/* The values of [target] repeated. */
typedef enum { REPEATED_NEVER, REPEATED_LAST, REPEATED_SUM, REPEATED_TICKS } Repeated;

typedef struct {
    size_t matches;
    size_t stream; /* of the match that counts */
    double seconds;
    double warmup_s; /* of the ticks that are left out */
    Recorder course;
    bool follows_clock; /* within a tick, it is printed after the clock */
} TimerSum;

typedef struct {
    Pool *pool;
    const Config *config;
    Repeated repeated;
    Names names; /* the timers', and then those that patterns find */
    TimerSum *tallies;
    size_t named_count;
    const char *complaint;

    size_t ticks; /* so far, with those that are left out */
    double tick_s;
    double worst_tick_s;
    size_t total; /* the timer of that name, which may prove to be the whole tick; or NOT_FOUND */
    double worst_total_s;
    const char *clock; /* the timer that is the whole, if one is; final once they are finished */
} Timers;

/* Checks `repeated` and warmup_ticks, and fills in the schema's systems and whether it is by the tick. */
bool timers_describe(Pool *pool, const Config *config, Schema *schema, Error *error);

Timers timers_start(Pool *pool, const Config *config);

void timers_add(Timers *timers, const NamedSetting *timer, const Match *match);

/* Sets the sample's systems, its course and, under `clock` or by the tick, *whole_s, which is otherwise NaN.
 * Times are of the whole run, or of all its timed ticks. The sample has the process's own times. Gives NULL,
 * or why the run failed. */
const char *timers_finish(Timers *timers, Sample *sample, double *whole_s);

#endif
