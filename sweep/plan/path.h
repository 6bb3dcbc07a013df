/* A path through parameter space: a definition for each parameter, which together turn n into values. */
#ifndef SIMSWEEP_PLAN_PATH_H
#define SIMSWEEP_PLAN_PATH_H

#include "config/document.h"
#include "config/formula.h"
#include "model/run.h"
#include "model/schema.h"

/* The parameter that holds the scale really run. */
#define ACTUAL_N "actual_n"

enum { PATH_MAX_DEFINITIONS = 2 * SECTION_MAX_ENTRIES + 128 };

typedef struct {
    Value value; /* its name and flags, and its number or word if it is a constant */
    const char *file;
    size_t line;
    const Formula *formula; /* a definition has this, or a law, or neither */
    const ObservedLaw *law;
    bool is_whole;
    bool is_passed; /* goes to the target itself */
    bool is_hidden; /* left out of the points */
    const ParameterSchema *schema;
    size_t *inputs; /* for each of the formula's variables, an index into the path */
} Definition;

/* Linking puts n and pi first, hidden. */
typedef struct {
    const Section *section;
    Definition *items;
    size_t count;
    size_t *order; /* each comes after its inputs */
} Path;

Definition *path_find(const Path *path, const char *name);

/* Adds a definition, or replaces the one with its name. */
void path_define(Pool *pool, Path *path, Definition definition);

/* Starts a path with n and pi. */
Path path_start(Pool *pool, const Section *section);

/* Resolves names, refuses circles, and works out what follows n. */
bool path_link(Pool *pool, Path *path, Error *error);

/* One parameter's value at n; it may be infinite or NaN. */
double path_number(const Path *path, const char *name, double n);

/* The scale really run when the formulas are given n. */
double path_actual_n(const Path *path, double n);

/* The least whole n at which a rising parameter is at least `value`, or LARGEST_SCALE. */
double path_first_reaching(const Path *path, const char *name, double value);

/* The n at which a rising parameter comes nearest to `value`; `hint` if that does as well. */
double path_solve(const Path *path, const char *name, double value, double hint);

/* Fails on a value that is not finite or, with check_bounds, that the plug-in does not take. */
bool path_evaluate(Pool *pool, const Path *path, double n, bool check_bounds, Values *values, Error *error);

#endif
