#include "host/watch.h"

#include "host/clock.h"

#include <ctype.h>
#include <dirent.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool read_text(int descriptor, char *text, size_t size) {
    const ssize_t length = pread(descriptor, text, size - 1, 0);
    text[length > 0 ? length : 0] = '\0';
    return length > 0;
}

/* The text is empty if the task has gone. */
static void read_task_file(pid_t process, pid_t thread, const char *name, char *text, size_t size) {
    snprintf(text, size, "/proc/%d/task/%d/%s", process, thread, name);
    const int descriptor = open(text, O_RDONLY | O_CLOEXEC);
    read_text(descriptor, text, size);
    if (descriptor >= 0)
        close(descriptor);
}

bool watch_read_times(int descriptor, TaskTimes *times) {
    char text[96];
    if (!read_text(descriptor, text, sizeof text))
        return false;
    char *rest;
    times->cpu_ns = strtoll(text, &rest, 10);
    times->wait_ns = strtoll(rest, NULL, 10);
    return true;
}

/* A shell that has started a child is runnable only on its way to waiting for it. */
static bool is_working(pid_t process, pid_t thread, bool has_children) {
    char text[96];
    read_task_file(process, thread, "stat", text, sizeof text);
    const char *name_end = strrchr(text, ')');
    const bool is_shell = strstr(text, "(sh)") || strstr(text, "(bash)") || strstr(text, "(dash)");
    return name_end && strncmp(name_end, ") R", 3) == 0 && !(is_shell && has_children);
}

size_t watch_list_children(pid_t process, pid_t thread, pid_t *children, size_t capacity) {
    char text[4096];
    read_task_file(process, thread, "children", text, sizeof text);

    /* A space ends each id, so one that the buffer cut short is never taken for another process's. */
    size_t count = 0;
    for (char *at = text; count < capacity && strchr(at, ' '); at++)
        children[count++] = (pid_t)strtol(at, &at, 10);
    return count;
}

static void add_cpu_line(const char *line, const CpuMask *allowed, CpuLedger *ledger) {
    enum { IDLE = 3, IO_WAIT = 4, STOLEN = 7 };
    char *at;
    const size_t cpu = strtoul(line + strlen("cpu"), &at, 10);
    int64_t ticks[STOLEN + 1];
    for (size_t field = 0; field <= STOLEN; field++)
        ticks[field] = strtoll(at, &at, 10);
    ledger->machine_cpus++;
    if (CPU_ISSET_S(cpu, sizeof *allowed, allowed->sets)) {
        ledger->idle_ticks += ticks[IDLE] + ticks[IO_WAIT];
        ledger->stolen_ticks += ticks[STOLEN];
    }
}

static bool read_ledger(const CpuMask *allowed, CpuLedger *ledger) {
    *ledger = (CpuLedger){0};
    FILE *stream = fopen("/proc/stat", "re");
    if (!stream)
        return false;
    const char *runnable = "procs_running ";
    for (char line[512]; fgets(line, sizeof line, stream);) {
        if (strncmp(line, "cpu", 3) == 0 && isdigit((unsigned char)line[3]))
            add_cpu_line(line, allowed, ledger);
        else if (strncmp(line, runnable, strlen(runnable)) == 0)
            ledger->runnable = strtoll(line + strlen(runnable), NULL, 10);
    }
    fclose(stream);
    return ledger->machine_cpus > 0;
}

void watch_begin(Watch *watch, const CpuMask *allowed) {
    watch->allowed = *allowed;
    watch->has_ledger = false;
    watch->looks = 0;
    watch->looked_cpu_ns = watch->serial_cpu_ns = 0;
    watch->task_count = 0;
}

void watch_look_at_task(Watch *watch, pid_t task) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/schedstat", task);
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return;
    TaskTimes times;
    const bool is_known = watch_read_times(descriptor, &times);
    close(descriptor);
    if (!is_known)
        return;

    size_t after = watch->task_count;
    while (after > 0 && watch->tasks[after - 1].id != task)
        after--;
    if (after > 0)
        watch->tasks[after - 1].latest = times;
    else if (watch->task_count < WATCH_MAX_TASKS)
        watch->tasks[watch->task_count++] = (WatchedTask){.id = task, .latest = times};
}

static void count_look(Watch *watch, size_t runnable) {
    int64_t cpu_ns = 0;
    for (size_t i = 0; i < watch->task_count; i++)
        cpu_ns += watch->tasks[i].latest.cpu_ns;
    watch->looks++;
    watch->serial_cpu_ns += runnable < 2 ? cpu_ns - watch->looked_cpu_ns : 0;
    watch->looked_cpu_ns = cpu_ns;
}

/* A process that looks at itself, between ticks, always finds its other threads at rest. */
static double serial_share(const Watch *watch) {
    return watch->looks >= 3 && !watch->watches_itself
               ? (double)watch->serial_cpu_ns / fmax(1, (double)watch->looked_cpu_ns)
               : 0;
}

void watch_look(Watch *watch, pid_t process) {
    if (!watch->has_ledger)
        watch->has_ledger = read_ledger(&watch->allowed, &watch->ledger);
    pid_t queue[WATCH_MAX_TASKS];
    queue[0] = process;
    size_t runnable = 0;
    for (size_t next = 0, queued = 1; next < queued; next++) {
        char path[64];
        snprintf(path, sizeof path, "/proc/%d/task", queue[next]);
        DIR *threads = opendir(path);
        if (!threads)
            continue;
        for (const struct dirent *entry; (entry = readdir(threads));) {
            const pid_t thread = (pid_t)strtol(entry->d_name, NULL, 10);
            if (thread <= 0)
                continue;
            watch_look_at_task(watch, thread);
            const size_t children =
                watch_list_children(queue[next], thread, queue + queued, WATCH_MAX_TASKS - queued);
            queued += children;
            runnable += runnable < 2 && is_working(queue[next], thread, children > 0);
        }
        closedir(threads);
    }
    watch->watches_itself = process == getpid();
    count_look(watch, runnable);
}

void watch_restart(Watch *watch) {
    for (size_t i = 0; i < watch->task_count; i++)
        watch->tasks[i].start = watch->tasks[i].latest;
}

Contention watch_contention(const Watch *watch, int64_t wall_ns, int64_t cpu_ns) {
    Contention run = {.wall_ns = wall_ns,
                      .cpus = CPU_COUNT_S(sizeof watch->allowed, watch->allowed.sets),
                      .serial_share = serial_share(watch)};
    for (size_t i = 0; i < watch->task_count; i++) {
        const WatchedTask *task = &watch->tasks[i];
        const int64_t task_cpu_ns = task->latest.cpu_ns - task->start.cpu_ns;
        run.seen_cpu_ns += task_cpu_ns;
        run.seen_wait_ns += task->latest.wait_ns - task->start.wait_ns;
        run.busiest_cpu_ns = task_cpu_ns > run.busiest_cpu_ns ? task_cpu_ns : run.busiest_cpu_ns;
    }
    run.cpu_ns = cpu_ns > run.seen_cpu_ns ? cpu_ns : run.seen_cpu_ns;

    CpuLedger now;
    run.has_ledger = watch->has_ledger && read_ledger(&watch->allowed, &now);
    if (run.has_ledger) {
        run.tick_ns = NS_PER_S / sysconf(_SC_CLK_TCK);
        run.idle_ns = (now.idle_ticks - watch->ledger.idle_ticks) * run.tick_ns;
        run.stolen_ns = (now.stolen_ticks - watch->ledger.stolen_ticks) * run.tick_ns;
        run.rivals_per_cpu = now.runnable > 1 ? (double)(now.runnable - 1) / (double)now.machine_cpus : 0;
    }
    return run;
}
