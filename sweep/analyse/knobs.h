/* What each parameter costs around one point, the centre, and what follows for paths through that point. */
#ifndef SIMSWEEP_ANALYSE_KNOBS_H
#define SIMSWEEP_ANALYSE_KNOBS_H

#include "analyse/summary.h"
#include "model/knob.h"

typedef enum {
    KNOB_UNMEASURED,
    KNOB_LIVE,
    KNOB_DEAD, /* shown to change neither the time nor the memory */
    KNOB_UNCLEAR,
    KNOB_EFFECT_COUNT
} KnobEffect;

/* The contract's names. */
extern const char *const knob_effect_names[KNOB_EFFECT_COUNT];

typedef struct {
    const Sweep *sweep;
    Value value;           /* at the centre */
    const Point *moved;    /* that the exponents rest on, or NULL */
    const Point *rejected; /* the first value that the target did not take or finish, or NULL */
    Estimate time;
    Estimate memory;
    KnobEffect effect;
    bool grows_in_production;
    const char *system; /* whose time changes most; NULL unless the whole's does */
    Ceiling ceiling;    /* of the knob alone; its n is NaN unless growth costs something */
    bool has_drift;     /* it is the run's length, and the run's exponent is above 1 */
    double run_exponent;
} Knob;

typedef struct {
    Knob *items; /* steepest first, whatever the sign */
    size_t count;
} KnobList;

/* Another word for a parameter. */
typedef struct {
    const char *name;
    const char *word;
    const char *usual_word;
    Estimate time; /* as ratios to the centre: see slope_ratio */
    Estimate memory;
    const Point *point;
} Choice;

/* One reading of how the parameters grow with n. */
typedef struct {
    const Sweep *sweep;
    Names grown;
    Names gained;   /* what it grows and the first reading does not */
    Names held;     /* and the reverse */
    Names formulas; /* the lines of [production] that declare it, unless it is another sweep's */
    Estimate foretold;
    Estimate measured;
    Estimate exponent; /* as measured, or else as foretold */
    bool fails_to_add_up;
    Ceiling ceiling;
} Reading;

struct Knobs {
    const Point *centre; /* NULL if no size could be run */
    Cost time;
    Cost memory;
    bool has_scale;      /* n reaches the target; otherwise it counts multiples of the centre */
    bool is_over_budget; /* at the centre already */
    bool is_mostly_start_up;
    KnobList workload;
    KnobList settings;
    Names seeds;
    Choice *choices;
    size_t choice_count;
    Reading *readings; /* with a scale, the first is that of the path on which the centre lies */
    size_t reading_count;
};

/* NULL until the run has chosen it. */
Point *knobs_centre(const Run *run);

/* With no ceilings, which is all that choosing the next samples needs. */
Knobs knobs_rank(Pool *pool, const Run *run);

/* Fills in the knobs, and a curve through the centre for each knob and reading. */
void knobs_summarise(Pool *pool, Summary *summary);

/* Whether the time or the memory seems to rise with it. */
bool knob_may_hurt(const Knob *knob);

/* Whether two live knobs could be equally steep, going by their intervals. */
bool knobs_may_be_level(const Knob *a, const Knob *b);

/* Of any other run of times: the numbers held still by a sweep whose axis is unchecked or differs. */
Names knobs_in_doubt(Pool *pool, const Summary *summary);

#endif
