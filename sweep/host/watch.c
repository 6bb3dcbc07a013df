#include "host/watch.h"

#include "host/clock.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Each of these has a daemon or another machine do the work, out of our sight. */
void watch_note_program(Watch *watch, const char *name) {
    static const char *const names[] = {"srun", "ssh", "rsh", "aprun", "jsrun", "blaunch", "qrsh", "docker"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(name, names[i]) == 0)
            watch->launcher = names[i];
}

static void add_cpu_line(const char *line, const CpuMask *allowed, CpuLedger *ledger) {
    enum { IDLE = 3, IO_WAIT = 4, STOLEN = 7 };
    char *at;
    const size_t cpu = strtoul(line + strlen("cpu"), &at, 10);
    int64_t ticks[STOLEN + 1];
    for (size_t field = 0; field <= STOLEN; field++)
        ticks[field] = strtoll(at, &at, 10);
    ledger->read_ns = clock_now_ns();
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
    return ledger->read_ns > 0;
}

void watch_begin(Watch *watch, const CpuMask *allowed) {
    if (!watch->knows_host) {
        watch->knows_host = true;
        watch->has_account = proc_times(getpid(), &(TaskTimes){0});
        watch->quota = quota_read();
    }
    pool_free(&watch->pool);
    watch->allowed = *allowed;
    watch->ledger = (CpuLedger){0};
    watch->launcher = NULL;
    watch->live = NULL;
    watch->stints = NULL;
    watch->live_count = watch->stint_count = 0;
}

static LiveTask *find(const Watch *watch, pid_t task) {
    for (size_t i = watch->live_count; i-- > 0;)
        if (watch->live[i].id == task)
            return &watch->live[i];
    return NULL;
}

void watch_task_begins(Watch *watch, pid_t task, int64_t now_ns, TaskTimes before) {
    /* A look may have found it before its parent told of it. */
    if (find(watch, task))
        return;
    *POOL_APPEND(&watch->pool, watch->live, watch->live_count) = (LiveTask){task, watch->stint_count, before};
    POOL_APPEND(&watch->pool, watch->stints, watch->stint_count)->begun_ns = now_ns;
}

static void read_account(Watch *watch, LiveTask *task) {
    Stint *stint = &watch->stints[task->stint];
    TaskTimes times;
    CpuMask cpus;
    if (!proc_times(task->id, &times) || sched_getaffinity(task->id, sizeof cpus, cpus.sets) != 0)
        return;
    stint->cpu_ns += times.cpu_ns - task->counted.cpu_ns;
    stint->wait_ns += times.wait_ns - task->counted.wait_ns;
    task->counted = times;
    uint64_t words[sizeof cpus / sizeof(uint64_t)];
    memcpy(words, &cpus, sizeof cpus);
    stint->places = 0;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        stint->places |= words[i];
}

static TaskTimes close_stint(Watch *watch, LiveTask *task, int64_t now_ns) {
    read_account(watch, task);
    watch->stints[task->stint].ended_ns = now_ns;
    const TaskTimes counted = task->counted;
    *task = watch->live[--watch->live_count];
    return counted;
}

TaskTimes watch_task_ends(Watch *watch, pid_t task, int64_t now_ns) {
    LiveTask *live = find(watch, task);
    return live ? close_stint(watch, live, now_ns) : (TaskTimes){0};
}

void watch_task_turns(Watch *watch, pid_t task, int64_t now_ns) {
    LiveTask *live = find(watch, task);
    if (live)
        watch_task_begins(watch, task, now_ns, close_stint(watch, live, now_ns));
}

void watch_task_held(Watch *watch, pid_t task, int64_t held_ns) {
    const LiveTask *live = find(watch, task);
    if (live)
        watch->stints[live->stint].wait_ns += held_ns;
}

/* Nothing says when a task that a look finds began, so it overlaps all that are running. */
static void look_at_task(Watch *watch, pid_t task) {
    watch_task_begins(watch, task, watch->stint_count ? watch->stints[watch->stint_count - 1].begun_ns : 0,
                      (TaskTimes){0});
    read_account(watch, find(watch, task));
}

static void add_children(ProcessTree *tree, TaskId parent) {
    const size_t count = proc_children(parent, tree->ids + tree->count, WATCH_MAX_TASKS - tree->count);
    for (size_t i = 0; i < count; i++)
        tree->parents[tree->count++] = parent;
}

/* The tree starts with its roots, and grows as it is walked. */
static void look_at_tree(Watch *watch) {
    if (watch->ledger.read_ns == 0)
        read_ledger(&watch->allowed, &watch->ledger);
    ProcessTree *tree = &watch->tree;
    for (size_t next = 0; next < tree->count; next++) {
        const pid_t process = tree->ids[next];
        const TaskStatus status = proc_status((TaskId){process, process});
        watch_note_program(watch, status.name);
        if (status.state == 'Z' && !find(watch, process))
            continue;
        pid_t threads[WATCH_MAX_TASKS];
        const size_t count = proc_threads(process, threads, WATCH_MAX_TASKS);
        for (size_t i = 0; i < count; i++) {
            look_at_task(watch, threads[i]);
            add_children(tree, (TaskId){process, threads[i]});
        }
    }
}

void watch_look_at_self(Watch *watch) {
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
    const int64_t now_ns = clock_now_ns();
    for (size_t i = 0; i < watch->stint_count; i++)
        watch->stints[i] = (Stint){.begun_ns = now_ns};
}

Contention watch_contention(Watch *watch, int64_t wall_ns, int64_t cpu_ns) {
    const int64_t now_ns = clock_now_ns();
    for (size_t i = 0; i < watch->live_count; i++)
        watch->stints[watch->live[i].stint].ended_ns = now_ns;
    int64_t seen_cpu_ns = 0;
    for (size_t i = 0; i < watch->stint_count; i++)
        seen_cpu_ns += watch->stints[i].cpu_ns;
    Contention run = {.wall_ns = wall_ns,
                      .cpu_ns = cpu_ns > seen_cpu_ns ? cpu_ns : seen_cpu_ns,
                      .cpus = CPU_COUNT_S(sizeof watch->allowed, watch->allowed.sets),
                      .quota = watch->quota,
                      .is_unaccounted = !watch->has_account || watch->launcher,
                      .stints = watch->stints,
                      .stint_count = watch->stint_count};
    CpuLedger now;
    if (watch->ledger.read_ns > 0 && read_ledger(&watch->allowed, &now)) {
        run.ledger_ns = now.read_ns - watch->ledger.read_ns;
        run.tick_ns = NS_PER_S / sysconf(_SC_CLK_TCK);
        run.idle_ns = (now.idle_ticks - watch->ledger.idle_ticks) * run.tick_ns;
        run.stolen_ns = (now.stolen_ticks - watch->ledger.stolen_ticks) * run.tick_ns;
        run.has_rivals = now.runnable > 1;
    }
    return run;
}
