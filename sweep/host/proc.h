/* Reads what the kernel says about tasks, from /proc. */
#ifndef SIMSWEEP_HOST_PROC_H
#define SIMSWEEP_HOST_PROC_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/types.h>

typedef struct {
    pid_t process;
    pid_t thread;
} TaskId;

typedef struct {
    int64_t cpu_ns;
    int64_t wait_ns; /* on a run queue */
} TaskTimes;

typedef struct {
    char name[16];
    char state; /* as ps shows it; 0 if the task has gone */
    pid_t parent;
    bool is_forked; /* it has not called exec, so its pages may be its parent's */
    int64_t page_faults;
} TaskStatus;

/* Makes every path here start from that folder, which lets tests make up a kernel. */
void proc_set_root(const char *folder);

/* Each takes an absolute path. The text is empty, and the stream NULL, if it cannot be read. */
__attribute__((format(printf, 3, 4))) bool proc_read(char *text, size_t size, const char *format, ...);
FILE *proc_open(const char *path);

/* The number after a label in such a text, or 0. The second gives bytes for a number of kB. */
int64_t proc_field(const char *text, const char *label);
int64_t proc_kilobytes(const char *text, const char *label);

/* False if the task has gone, or the kernel keeps no account. */
bool proc_times(pid_t thread, TaskTimes *times);

/* The same from an open schedstat file. */
bool proc_times_at(int descriptor, TaskTimes *times);

TaskStatus proc_status(TaskId task);

/* Each gives how many ids it stored. */
size_t proc_threads(pid_t process, pid_t *threads, size_t capacity);
size_t proc_children(TaskId task, pid_t *children, size_t capacity);

#endif
