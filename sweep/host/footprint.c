#include "host/footprint.h"

#include "host/clock.h"
#include "host/quota.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A doubt smaller than either is not worth a weighing: a shell beside the simulator leaves about this much.
 */
static const int64_t least_doubt_bytes = 4 << 20;
static const int64_t peak_over_least_doubt = 50;

/* What a job must leave free of all the memory, since it goes on growing between two looks. */
static const double reserve_share = 0.05;

/* What is free is read again once the job has gained this much. */
static const int64_t least_gain_bytes = 16 << 20;

static int64_t larger(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static Resident read_resident(pid_t process) {
    char text[4096], *at;
    proc_read(text, sizeof text, "/proc/%d/status", process);
    /* The pages of hugetlbfs are in neither RSS nor PSS. */
    const int64_t huge_bytes = proc_kilobytes(text, "\nHugetlbPages:");
    proc_read(text, sizeof text, "/proc/%d/statm", process);
    (void)strtoll(text, &at, 10);
    const int64_t resident = strtoll(at, &at, 10);
    const int64_t mapped = strtoll(at, &at, 10);
    const int64_t page_bytes = sysconf(_SC_PAGESIZE);
    return (Resident){(resident - mapped) * page_bytes, mapped * page_bytes + huge_bytes};
}

static void follow_counters(ProcessMemory *process) {
    const Resident now = read_resident(process->id);
    const int64_t gained = now.anonymous_bytes - process->resident.anonymous_bytes;
    const int64_t unmapped = larger(0, process->resident.mapped_bytes - now.mapped_bytes);
    process->share_bytes = larger(0, process->share_bytes + gained - unmapped);
    process->resident = now;
}

static void weigh(ProcessMemory *process, size_t most_sharers) {
    char text[2048];
    if (!proc_read(text, sizeof text, "/proc/%d/smaps_rollup", process->id))
        return;
    const int64_t anonymous = proc_kilobytes(text, "\nAnonymous:");
    const int64_t own_huge = proc_kilobytes(text, "\nPrivate_Hugetlb:");
    const int64_t shared_huge = proc_kilobytes(text, "\nShared_Hugetlb:");
    process->resident =
        (Resident){anonymous, proc_kilobytes(text, "\nRss:") - anonymous + own_huge + shared_huge};
    process->share_bytes = proc_kilobytes(text, "\nPss:") + own_huge + shared_huge / (int64_t)most_sharers;
}

static ProcessMemory recall(const ProcessMemory *earlier, size_t count, pid_t id, bool is_forked) {
    for (size_t i = 0; i < count; i++)
        if (earlier[i].id == id)
            return (ProcessMemory){id, .is_new = false, earlier[i].resident, earlier[i].share_bytes};
    return (ProcessMemory){id, .is_new = true, .resident = is_forked ? read_resident(id) : (Resident){0}};
}

static void take_members(Footprint *footprint, const ProcessTree *tree) {
    static ProcessMemory earlier[WATCH_MAX_TASKS];
    const size_t earlier_count = footprint->count;
    memcpy(earlier, footprint->processes, earlier_count * sizeof *earlier);
    footprint->count = 0;
    for (size_t i = 0; i < tree->count; i++) {
        const pid_t id = tree->ids[i];
        const bool is_forked = proc_status((TaskId){id, id}).is_forked;
        /* After vfork the parent waits in state D, while the child shows the very same pages as its own. */
        if (!is_forked || proc_status(tree->parents[i]).state != 'D')
            footprint->processes[footprint->count++] = recall(earlier, earlier_count, id, is_forked);
    }
}

/* Gives whether what is resident leaves room for a much higher peak. */
static bool add_up(Footprint *footprint) {
    int64_t shares = 0, resident = 0;
    for (size_t i = 0; i < footprint->count; i++) {
        ProcessMemory *process = &footprint->processes[i];
        follow_counters(process);
        const int64_t bytes = process->resident.anonymous_bytes + process->resident.mapped_bytes;
        shares += process->share_bytes;
        resident += bytes;
        footprint->peak_bytes = larger(footprint->peak_bytes, larger(bytes, shares));
    }
    return resident - footprint->peak_bytes >
           larger(least_doubt_bytes, footprint->peak_bytes / peak_over_least_doubt);
}

void footprint_begin(Footprint *footprint) {
    footprint->peak_bytes = footprint->checked_bytes = footprint->weighing_ns = 0;
    footprint->count = 0;
}

void footprint_glance(Footprint *footprint, pid_t process) {
    const Resident resident = read_resident(process);
    footprint->peak_bytes = larger(footprint->peak_bytes, resident.anonymous_bytes + resident.mapped_bytes);
}

bool footprint_is_crowding(Footprint *footprint) {
    if (footprint->peak_bytes < footprint->checked_bytes + least_gain_bytes)
        return false;
    footprint->checked_bytes = footprint->peak_bytes;
    const Room room = quota_room();
    return room.free_bytes < reserve_share * room.all_bytes;
}

void footprint_look(Footprint *footprint, const ProcessTree *tree, int64_t allowed_ns) {
    if (tree->count < 2) {
        footprint->count = 0;
        if (tree->count == 1)
            footprint_glance(footprint, tree->ids[0]);
        return;
    }
    take_members(footprint, tree);
    if (!add_up(footprint) || footprint->weighing_ns >= allowed_ns)
        return;
    const int64_t before_ns = clock_read_ns(CLOCK_THREAD_CPUTIME_ID);
    for (size_t i = 0; i < footprint->count; i++) {
        /* One that is in the middle of exec may still show its parent's pages. */
        if (!footprint->processes[i].is_new)
            weigh(&footprint->processes[i], footprint->count);
    }
    /* Reading the counters again drops pages that were let go meanwhile, and so passed to a later share. */
    add_up(footprint);
    footprint->weighing_ns += clock_read_ns(CLOCK_THREAD_CPUTIME_ID) - before_ns;
}
