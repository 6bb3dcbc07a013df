/* One repetition at one point. Times are seconds: of the mean tick where there are ticks, else of a run.
 * Here and throughout the model, an unknown number is NaN and an unknown string is NULL. */
#ifndef SIMSWEEP_MODEL_SAMPLE_H
#define SIMSWEEP_MODEL_SAMPLE_H

#include "model/course.h"
#include "model/file_use.h"
#include "model/profile.h"
#include "model/values.h"

typedef enum {
    SAMPLE_OK,
    SAMPLE_TIMEOUT, /* ended at the timeout, so seconds is a lower bound */
    SAMPLE_CUT,     /* ended once it was surely over budget, so seconds is a lower bound */
    SAMPLE_FAILED,
    SAMPLE_OUT_OF_MEMORY,
    SAMPLE_NO_ROOM, /* ended for its memory, so max_rss_bytes is a lower bound; or never started, without one
                     */
    SAMPLE_STATUS_COUNT
} SampleStatus;

/* "ok", "timeout", "cut", "failed", "out_of_memory", "no_room" */
extern const char *const sample_status_names[SAMPLE_STATUS_COUNT];

/* The name that stands for the whole in a list of systems. */
#define TOTAL_SYSTEM "total"

/* The part of the whole that no timer or phase covers. */
#define OTHER_SYSTEM "(other)"

typedef struct {
    SampleStatus status;
    double seconds;
    double lost_s;        /* the most of seconds that can have been lost to other work */
    double surely_lost_s; /* and the least */
    double
        process_lost_s; /* if seconds is a timer's: what the whole process lost, of which lost_s is a share */
    double cpu_s;
    double worst_tick_s;
    double ticks; /* how many were timed */
    double max_rss_bytes;
    double working_set_bytes;
    double disk_read_bytes; /* fetched from storage, and not from the page cache, by the whole run */
    Values systems;         /* each system's seconds */
    Values probes;
    Course course;

    /* A profiled sample has one of these counts and its functions, and no time. */
    double instructions;
    double profile_count;
    double heap_bytes; /* beside it, max_rss_bytes is that of a plain run */
    Profile profile;

    FileUse files; /* of a run that was watched for them; they are not stored */

    const char *seed;   /* that it was given, where seeds vary */
    const char *hash;   /* of the final state, in hexadecimal */
    const char *detail; /* why the status is not ok, with the tail of the target's output; printable */
    const char *node;
    const char *cpu_model;
} Sample;

/* A sample of which nothing is known but its status. */
Sample sample_blank(SampleStatus status);

/* Adds OTHER_SYSTEM, which is 0 if the systems overlap by more than they leave out. */
void sample_add_other(Pool *pool, Sample *sample);

/* A time as measured, and the bounds on what it would have been with nothing in its way. */
typedef struct {
    double measured;
    double low;  /* less the most that may have been lost */
    double high; /* less what was surely lost */
} BoundedTime;

BoundedTime sample_time(const Sample *sample);

/* A part may have borne all that the process lost, and surely bore only what does not fit in the rest. */
BoundedTime sample_part_time(const Sample *sample, double part_s);
BoundedTime sample_worst_tick_time(const Sample *sample);

#endif
