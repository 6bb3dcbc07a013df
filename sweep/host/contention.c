#include "host/contention.h"

#include "host/clock.h"

#include <math.h>

/* With this share of the CPU time in one task, the rest are its helpers and not a team. */
static const double dominant_share = 0.8;

/* The last of a team to finish runs alone too, so a lower share than this does not show serial work. */
static const double telling_serial_share = 0.7;

static double busiest_share(const Contention *run) {
    return run->cpu_ns > 0 ? fmin(1, (double)run->busiest_cpu_ns / (double)run->cpu_ns) : 1;
}

/* The shortest that the run could have taken, as a share of its CPU time. */
static double floor_share(const Contention *run) {
    const double serial = run->serial_share >= telling_serial_share ? run->serial_share : 0;
    const double spread = serial + (1 - serial) / (double)run->cpus;
    return busiest_share(run) >= dominant_share ? fmax(busiest_share(run), spread) : spread;
}

static double queued_ns(const Contention *run) {
    /* Work that was missed is taken to have queued like the rest or, if little was seen, behind its rivals.
     */
    const double unseen_ns = fmax(0, (double)(run->cpu_ns - run->seen_cpu_ns));
    const bool saw_most = unseen_ns < (double)run->seen_cpu_ns;
    const double seen_rate = (double)run->seen_wait_ns / fmax(1, (double)run->seen_cpu_ns);
    const double rate = saw_most || !run->has_ledger ? seen_rate : run->rivals_per_cpu;
    return (double)run->seen_wait_ns + unseen_ns * rate;
}

static double waited_ns(const Contention *run) {
    if (!run->has_ledger)
        return queued_ns(run);
    const double waited = queued_ns(run) + fmax(0, (double)(run->stolen_ns - run->tick_ns));

    /* Tasks also queue behind each other, so no more was lost than others really ran for. */
    const double rounding_ns = (double)run->tick_ns * sqrt((double)run->cpus);
    const double others_ns = (double)run->cpus * (double)run->wall_ns - (double)(run->idle_ns + run->cpu_ns);
    const bool others_show = others_ns > rounding_ns || run->rivals_per_cpu > 0;
    if (!others_show && busiest_share(run) < dominant_share)
        return 0;
    return fmin(waited, fmax(0, others_ns + rounding_ns));
}

int64_t contention_lost_within_ns(const Contention *whole, int64_t wall_ns, int64_t cpu_ns) {
    if (whole->is_unaccounted)
        return LOST_UNKNOWN;
    /* A task that has used up its quota counts as queued, though it waits for nobody. */
    const double floor_ns =
        fmax((double)cpu_ns * floor_share(whole), (double)quota_shortest_ns(whole->quota, cpu_ns));
    return (int64_t)fmax(0, fmin(waited_ns(whole), (double)wall_ns - floor_ns));
}

int64_t contention_lost_ns(const Contention *contention) {
    return contention_lost_within_ns(contention, contention->wall_ns, contention->cpu_ns);
}

double contention_seconds(int64_t lost_ns) {
    return lost_ns == LOST_UNKNOWN ? NAN : seconds_from_ns(lost_ns);
}
