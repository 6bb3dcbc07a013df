#include "host/contention.h"

#include "host/clock.h"

#include <math.h>

/* A task with this share of the busiest one's CPU time works beside it as one of a team, and any of a team
 * may be the last to finish. The rest are helpers. */
static const double team_share = 0.4;

/* CPU time that no stint accounts for is the cost of reading the accounts, up to this share. */
static const double most_unseen_share = 0.05;

/* What a run's stages add up to. Stages follow one another, and within each the tasks overlap. */
typedef struct {
    double floor_ns;       /* the shortest that their CPU time allows */
    double lone_wait_ns;   /* surely lost where one task did the work */
    double teams_wait_ns;  /* the same where several did, unless the kernel queued them behind each other */
    double busiest_cpu_ns; /* of any one stint */
} Stages;

/* A shell that waits for its child holds nothing up, and would join all stages into one. */
static bool is_active(const Stint *stint, const Stages *stages) {
    return 2 * (stint->cpu_ns + stint->wait_ns) >= stint->ended_ns - stint->begun_ns ||
           (double)stint->cpu_ns >= team_share * stages->busiest_cpu_ns;
}

static void add_stage(const Contention *run, const Stint *first, const Stint *end, Stages *stages) {
    double cpu_ns = 0, busiest_ns = 0;
    for (const Stint *stint = first; stint < end; stint++) {
        cpu_ns += is_active(stint, stages) ? (double)stint->cpu_ns : 0;
        busiest_ns = fmax(busiest_ns, is_active(stint, stages) ? (double)stint->cpu_ns : 0);
    }
    double team = 0, team_cpu_ns = 0, least_cpu_ns = INFINITY, least_wait_ns = INFINITY;
    uint64_t places = 0;
    for (const Stint *stint = first; stint < end; stint++) {
        if (!is_active(stint, stages) || (double)stint->cpu_ns < team_share * busiest_ns)
            continue;
        team++;
        team_cpu_ns += (double)stint->cpu_ns;
        least_cpu_ns = fmin(least_cpu_ns, (double)stint->cpu_ns);
        least_wait_ns = fmin(least_wait_ns, (double)stint->wait_ns);
        places |= stint->places;
    }
    /* A team may share its work out unevenly under load, so only its mean is a floor. */
    stages->floor_ns += fmax(team_cpu_ns / team, cpu_ns / (double)run->cpus);

    /* A task queues behind the job's own helpers, and behind its team if that outnumbers the CPUs. */
    const double room = fmax(1, __builtin_popcountll(places));
    const double own_ns = (cpu_ns - (team > room ? least_cpu_ns : team_cpu_ns)) / room;
    *(team > 1 ? &stages->teams_wait_ns : &stages->lone_wait_ns) += fmax(0, least_wait_ns - own_ns);
}

static Stages read_stages(const Contention *run) {
    const Stint *const end = run->stints + run->stint_count;
    Stages stages = {0};
    for (const Stint *stint = run->stints; stint < end; stint++)
        stages.busiest_cpu_ns = fmax(stages.busiest_cpu_ns, (double)stint->cpu_ns);
    for (const Stint *first = run->stints, *next; first < end; first = next) {
        next = first + 1;
        if (!is_active(first, &stages))
            continue;
        for (int64_t ended_ns = first->ended_ns; next < end && next->begun_ns < ended_ns; next++)
            if (is_active(next, &stages) && next->ended_ns > ended_ns)
                ended_ns = next->ended_ns;
        add_stage(run, first, next, &stages);
    }
    stages.floor_ns = fmax(stages.floor_ns, (double)run->cpu_ns / (double)run->cpus);
    return stages;
}

/* How long other work ran on the job's CPUs within the last span_ns, to within rounding_ns. */
static double others_ns(const Contention *run, int64_t span_ns) {
    return (double)run->cpus * (double)span_ns - (double)(run->idle_ns + run->cpu_ns);
}

static double rounding_ns(const Contention *run) {
    return (double)run->tick_ns * sqrt((double)run->cpus);
}

static bool is_all_seen(const Contention *run) {
    int64_t unseen_ns = run->cpu_ns;
    for (size_t i = 0; i < run->stint_count; i++)
        unseen_ns -= run->stints[i].cpu_ns;
    return (double)unseen_ns <= most_unseen_share * (double)run->cpu_ns;
}

/* Tasks also queue behind each other, so no more was lost than others really ran for. */
static double most_waited_ns(const Contention *run, const Stages *stages) {
    double waited_ns = is_all_seen(run) ? (double)run->late_ns : INFINITY;
    for (size_t i = 0; i < run->stint_count; i++)
        waited_ns += (double)run->stints[i].wait_ns;
    if (run->ledger_ns == 0)
        return waited_ns;
    const double others = others_ns(run, run->wall_ns);
    if (others <= rounding_ns(run) && !run->has_rivals)
        return fmin(waited_ns, stages->lone_wait_ns);
    return fmin(waited_ns + fmax(0, (double)(run->stolen_ns - run->tick_ns)), others + rounding_ns(run));
}

static double least_waited_ns(const Contention *run, const Stages *stages) {
    const double others = fmax(0, others_ns(run, run->ledger_ns) - rounding_ns(run));
    const double waited_ns = stages->lone_wait_ns + fmin(stages->teams_wait_ns, others);
    /* A task that has used up its quota counts as queued, though it waits for nobody. */
    const int64_t throttled_ns = quota_shortest_ns(run->quota, run->cpu_ns);
    const double own_ns =
        fmax(stages->busiest_cpu_ns, throttled_ns > 0 ? (double)(throttled_ns + run->quota.period_ns) : 0);
    return is_all_seen(run) ? fmin(waited_ns, (double)run->wall_ns - own_ns) : 0;
}

Loss contention_loss_within(const Contention *run, int64_t wall_ns, int64_t cpu_ns) {
    if (run->is_unaccounted)
        return (Loss){0, LOST_UNKNOWN};
    const Stages stages = read_stages(run);
    const double floor_ns = fmax(stages.floor_ns * (double)cpu_ns / fmax(1, (double)run->cpu_ns),
                                 (double)quota_shortest_ns(run->quota, cpu_ns));
    const double most_ns = fmax(0, fmin(most_waited_ns(run, &stages), (double)wall_ns - floor_ns));
    const double least_ns = least_waited_ns(run, &stages) - (double)(run->wall_ns - wall_ns);
    return (Loss){(int64_t)fmax(0, fmin(least_ns, most_ns)), (int64_t)most_ns};
}

Loss contention_loss(const Contention *run) {
    return contention_loss_within(run, run->wall_ns, run->cpu_ns);
}

double contention_seconds(int64_t lost_ns) {
    return lost_ns == LOST_UNKNOWN ? NAN : seconds_from_ns(lost_ns);
}
