/* Gathers what any reader of another tool's file finds into sweeps and points, within the limits. Messages
 * from here do not say where in the file they arose; the reader adds that. */
#ifndef SIMSWEEP_IMPORT_GROUPER_H
#define SIMSWEEP_IMPORT_GROUPER_H

#include "base/index.h"
#include "import/import.h"

/* What one column, counter or argument showed at one point. If it held still there, it is a parameter. */
typedef struct {
    size_t kind;      /* in Grouper.kinds */
    const char *text; /* as first written; NULL for a bare number */
    double number;    /* NaN for a word */
    bool is_set;
    bool varies;
    uint64_t least_hash; /* of all its texts: the same at two points that went through the same values */
} Trait;

typedef struct {
    Trait *items;
    size_t count;
} Traits;

typedef struct {
    const char *name;
    bool is_probe;
    bool is_setting;
    bool is_label; /* it has few values, and one of them is found at several scales */
} TraitKind;

/* What is kept beside each sweep of the run until the end. */
typedef struct {
    Traits *traits; /* one for each point */
    const char *cpu_model;
    double planned_point; /* in our own file, the first value of the column `point` */
    bool has_several_planned;
} Crop;

/* How a column such as `name` or `command` names sweeps. Each way is tried until one gives a curve. */
typedef enum { NAMING_AS_WRITTEN, NAMING_WITHOUT_SCALE, NAMING_NONE } Naming;

typedef struct {
    Pool *pool;
    Pool scratch;
    const char *path;
    const ImportOptions *options;
    Run *run;
    Names second_axes;     /* columns that an earlier reading of the file found to tell sweeps apart */
    const char *next_axis; /* one more such column, if that is why this reading failed */
    Naming naming;
    const char *naming_column; /* if the file has one that is needed */
    bool is_naming_wrong;      /* that is why this reading failed */

    Crop *crops;
    TraitKind *kinds;
    size_t kind_count;
    Index sweep_index;
    Index point_index;
    Index kind_index;
    size_t point_count;
    size_t value_count;
    size_t sample_count;

    size_t points_with_only_means;
    size_t runs_at_no_scale; /* at 0, where no curve on log axes has a place for them */
} Grouper;

/* A point of the run; the addresses last until the next point or sweep is made. */
typedef struct {
    Sweep *sweep;
    Point *point;
    Traits *traits;
} Spot;

/* Finds or makes a sweep. `cpu_model` may be "", and tells apart sweeps of the same name. */
bool grouper_sweep(Grouper *grouper, const char *name, const char *cpu_model, size_t *sweep, Error *error);

/* Finds or makes a point. `scale_name` is what the file calls n. */
bool grouper_spot(Grouper *grouper, size_t sweep, double n, const char *scale_name, Spot *spot, Error *error);

bool grouper_kind(Grouper *grouper, TraitKind kind, size_t *index, Error *error);

/* Finds or makes a trait, looking first at `hint`. */
Trait *grouper_trait(Grouper *grouper, Traits *traits, size_t kind, size_t hint, Error *error);

/* Records a value: `text` must outlive the grouper, and may be NULL for a number. */
void grouper_observe(Trait *trait, const char *text, double number);

/* Adds a point's stated minimum and mean, either of which may be NaN. */
void grouper_summary(Grouper *grouper, Spot spot, double min_s, double mean_s);

/* Each counts what is about to be kept, and fails past the limit. */
bool grouper_count_sample(Grouper *grouper, Error *error);
bool grouper_count_values(Grouper *grouper, size_t count, Error *error);

/* A copy that is safe to show, in the run's pool. */
const char *grouper_text(Grouper *grouper, const char *text);

__attribute__((format(printf, 2, 3))) void grouper_note(Grouper *grouper, const char *format, ...);

/* Turns traits into parameters, puts the points in order, and writes the notes. */
bool grouper_finish(Grouper *grouper, Error *error);

void grouper_free(Grouper *grouper);

#endif
