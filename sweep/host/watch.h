/* Follows a tree of processes through /proc, to learn how long its tasks ran and queued. */
#ifndef SIMSWEEP_HOST_WATCH_H
#define SIMSWEEP_HOST_WATCH_H

#include "host/contention.h"
#include "host/proc.h"

#include <sched.h>
#include <stddef.h>
#include <sys/types.h>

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

typedef struct {
    pid_t id;
    TaskTimes start;
    TaskTimes latest;
} WatchedTask;

typedef struct {
    int64_t idle_ticks;
    int64_t stolen_ticks;
    int64_t runnable;
    int64_t machine_cpus;
} CpuLedger;

/* It starts zeroed, and serves for one run after another. */
typedef struct {
    bool knows_host;
    bool has_account; /* of the time that tasks spend queued */
    Quota quota;

    CpuMask allowed;
    bool has_ledger;
    CpuLedger ledger;
    bool watches_itself;
    bool has_remote_tasks; /* a launcher such as srun was seen */
    size_t looks;
    int64_t looked_cpu_ns; /* of all tasks, at the latest look */
    int64_t serial_cpu_ns; /* the part of it that led up to looks that found only one task working */
    size_t task_count;
    WatchedTask tasks[WATCH_MAX_TASKS];
    ProcessTree tree; /* at the latest look */
} Watch;

void watch_begin(Watch *watch, const CpuMask *allowed);

/* Reads every thread of a process's descendants. The first look opens the CPUs' ledger. */
void watch_look_below(Watch *watch, pid_t process);

/* The same for this process and its descendants. */
void watch_look_at_self(Watch *watch);

/* Reads one thread, which is all that is left of a process that has exited. */
void watch_look_at_task(Watch *watch, pid_t task);

/* Counts from the latest readings, for tasks that were running before the part to be measured. */
void watch_restart(Watch *watch);

Contention watch_contention(const Watch *watch, int64_t wall_ns, int64_t cpu_ns);

#endif
