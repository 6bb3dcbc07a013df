/* What the reader of every format yields. Its strings need last only until the grouper has taken it. */
#ifndef SIMSWEEP_IMPORT_ROW_H
#define SIMSWEEP_IMPORT_ROW_H

#include "model/sample.h"

typedef enum {
    FIELD_ARGUMENT,
    FIELD_SETTING, /* an argument that is the scale only if nothing else varies */
    FIELD_COUNTER, /* a parameter if it holds still within each point; otherwise dropped */
    FIELD_UNKNOWN, /* likewise, but if it varies it may be a second axis, and the user must say */
    FIELD_PROBE    /* named with its prefix, since a parameter may share the rest */
} FieldKind;

/* A missing value has neither text nor number. */
typedef struct {
    FieldKind kind;
    const char *name;
    const char *text; /* as written; only words and arguments need it */
    double number;    /* NaN for a word */
    bool varies;      /* set by the grouper, for all the rows of a case */
    double least[2];  /* likewise, of an unknown field: its two least values, with a word as its hash */
} Field;

typedef struct {
    Field *items;
    size_t count;
} Fields;

/* Some runs of one program with one set of arguments, or a summary of them. */
typedef struct {
    const char *program; /* "" if the file names none */
    const char *system;  /* NULL for the whole */
    double serial;       /* keeps apart rows that are alike in all else, until their programs are known */
    Fields arguments;    /* the scale is among these */
    Fields others;

    Sample sample;       /* its seconds are not used; with several times, it holds only why any failed */
    const double *times; /* in seconds; NaN for a run that failed */
    size_t time_count;
    double min_s; /* these two count only at a point that has no times */
    double mean_s;
} Row;

#endif
