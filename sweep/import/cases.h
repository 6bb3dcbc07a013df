/* The rows of a file, gathered by program and arguments, before it is known which sweeps they make. */
#ifndef SIMSWEEP_IMPORT_CASES_H
#define SIMSWEEP_IMPORT_CASES_H

#include "import/row.h"
#include "model/sweep.h"

typedef struct {
    const char *name; /* the program's, in which {x} stands for that argument; in the end, the sweep's */
    const char *system;
    const char *cpu_model;
    double serial;
    Fields arguments;
    size_t arguments_id; /* equal for equal arguments, and below the number of cases */
    Fields others;

    Point point; /* its n is known once the scale is */
    const char *scale;
    Series minima;
    Series means;
} Case;

typedef struct {
    Case **items;
    size_t count;
} Cases;

/* Lists of cases with the same name, in order of first appearance. */
typedef struct {
    Cases *items;
    size_t count;
} Families;

void cases_add(Pool *pool, Cases *cases, Case *item);
Families cases_by_name(Pool *pool, const Cases *cases);

/* Whether any case has other arguments than the first. */
bool cases_differ(const Cases *cases);

/* NULL if there is none. It looks first at position `hint`. */
Field *fields_find(const Fields *fields, const char *name, size_t hint);

bool field_is_missing(const Field *field);

/* Either may be NULL, which equals only NULL. */
bool fields_equal(const Field *a, const Field *b);

#endif
