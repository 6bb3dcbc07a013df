/* Keeps the accounts of a tree of processes: how long each task ran and queued. A tracer tells it when each
 * begins and ends. Without one it has only looks at /proc, which miss a task that ends between two. */
#ifndef SIMSWEEP_HOST_WATCH_H
#define SIMSWEEP_HOST_WATCH_H

#include "base/pool.h"
#include "host/contention.h"
#include "host/proc.h"

#include <sched.h>

enum { WATCH_MAX_TASKS = 4096, MAX_CPUS = 8192 };

/* Larger than cpu_set_t, for the CPU_*_S macros. */
typedef struct {
    cpu_set_t sets[MAX_CPUS / CPU_SETSIZE];
} CpuMask;

/* Parents come before their children. */
typedef struct {
    size_t count;
    pid_t ids[WATCH_MAX_TASKS];
    TaskId parents[WATCH_MAX_TASKS];
} ProcessTree;

/* A task that has not been seen to end. */
typedef struct {
    pid_t id;
    size_t stint;
    TaskTimes counted; /* its account when it was last read */
} LiveTask;

typedef struct {
    int64_t read_ns; /* 0 if it has not been */
    int64_t idle_ticks;
    int64_t stolen_ticks;
    int64_t runnable;
} CpuLedger;

/* It starts zeroed, and serves for one run after another. */
typedef struct {
    bool knows_host;
    bool has_account; /* of the time that tasks spend queued */
    Quota quota;

    Pool pool;
    CpuMask allowed;
    CpuLedger ledger;
    const char *launcher; /* a program, such as srun, that has the work done out of sight; or NULL */
    LiveTask *live;
    size_t live_count;
    Stint *stints;
    size_t stint_count;
    ProcessTree tree; /* at the latest look */
} Watch;

void watch_begin(Watch *watch, const CpuMask *allowed);

void watch_note_program(Watch *watch, const char *name);

/* Starts a stint of a task whose account so far is `before`. */
void watch_task_begins(Watch *watch, pid_t task, int64_t now_ns, TaskTimes before);

/* Reads its account for the last time, which is still there while it is a zombie. */
TaskTimes watch_task_ends(Watch *watch, pid_t task, int64_t now_ns);

/* Ends its stint and starts another, so that what a parent does between its children stands apart. */
void watch_task_turns(Watch *watch, pid_t task, int64_t now_ns);

/* Adds time for which it stood still because its tracer was queued. */
void watch_task_held(Watch *watch, pid_t task, int64_t held_ns);

/* Reads every thread of a process's descendants. The first look opens the CPUs' ledger. */
void watch_look_below(Watch *watch, pid_t process);

/* The same for this process and its descendants. */
void watch_look_at_self(Watch *watch);

/* Counts from the latest readings, for tasks that were running before the part to be measured. */
void watch_restart(Watch *watch);

Contention watch_contention(Watch *watch, int64_t wall_ns, int64_t cpu_ns);

#endif
