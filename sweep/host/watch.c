#include "host/watch.h"

#include "host/clock.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Each of these has a daemon or another machine do the work, out of our sight. */
static bool is_launcher(const TaskStatus *status) {
    static const char *const names[] = {"srun", "ssh", "rsh", "aprun", "jsrun", "blaunch", "qrsh", "docker"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strcmp(status->name, names[i]) == 0)
            return true;
    return false;
}

/* A shell that has started a child is runnable only on its way to waiting for it. */
static bool is_working(TaskStatus status, bool has_children) {
    const bool is_shell = strcmp(status.name, "sh") == 0 || strcmp(status.name, "bash") == 0 ||
                          strcmp(status.name, "dash") == 0;
    return status.state == 'R' && !(is_shell && has_children);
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
    FILE *stream = proc_open("/proc/stat");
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
    if (!watch->knows_host) {
        watch->knows_host = true;
        watch->has_account = proc_times(getpid(), &(TaskTimes){0});
        watch->quota = quota_read();
    }
    watch->allowed = *allowed;
    watch->has_ledger = watch->has_remote_tasks = false;
    watch->looks = 0;
    watch->looked_cpu_ns = watch->serial_cpu_ns = 0;
    watch->task_count = 0;
}

void watch_look_at_task(Watch *watch, pid_t task) {
    TaskTimes times;
    if (!proc_times(task, &times))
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

static size_t add_children(ProcessTree *tree, TaskId parent) {
    const size_t count = proc_children(parent, tree->ids + tree->count, WATCH_MAX_TASKS - tree->count);
    for (size_t i = 0; i < count; i++)
        tree->parents[tree->count++] = parent;
    return count;
}

/* The tree starts with its roots, and grows as it is walked. */
static void look_at_tree(Watch *watch) {
    if (!watch->has_ledger)
        watch->has_ledger = read_ledger(&watch->allowed, &watch->ledger);
    ProcessTree *tree = &watch->tree;
    size_t runnable = 0;
    for (size_t next = 0; next < tree->count; next++) {
        pid_t threads[WATCH_MAX_TASKS];
        const size_t count = proc_threads(tree->ids[next], threads, WATCH_MAX_TASKS);
        for (size_t i = 0; i < count; i++) {
            const TaskId task = {tree->ids[next], threads[i]};
            watch_look_at_task(watch, task.thread);
            const size_t children = add_children(tree, task);
            if (runnable >= 2 && task.thread != task.process)
                continue;
            const TaskStatus status = proc_status(task);
            runnable += is_working(status, children > 0);
            watch->has_remote_tasks |= is_launcher(&status);
        }
    }
    count_look(watch, runnable);
}

void watch_look_at_self(Watch *watch) {
    watch->watches_itself = true;
    watch->tree.ids[0] = getpid();
    watch->tree.count = 1;
    look_at_tree(watch);
}

void watch_look_below(Watch *watch, pid_t process) {
    watch->tree.count = 0;
    add_children(&watch->tree, (TaskId){process, process});
    look_at_tree(watch);
}

void watch_restart(Watch *watch) {
    for (size_t i = 0; i < watch->task_count; i++)
        watch->tasks[i].start = watch->tasks[i].latest;
}

Contention watch_contention(const Watch *watch, int64_t wall_ns, int64_t cpu_ns) {
    Contention run = {.wall_ns = wall_ns,
                      .cpus = CPU_COUNT_S(sizeof watch->allowed, watch->allowed.sets),
                      .quota = watch->quota,
                      .is_unaccounted = !watch->has_account || watch->has_remote_tasks,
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
