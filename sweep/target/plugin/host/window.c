#include "target/plugin/host/window.h"

#include "host/clock.h"
#include "host/watch.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Warm-up is a window, or as much of one as fits in this time, and at least a tick. */
static const int64_t warm_up_ns = 20 * NS_PER_MS;

/* Where that would be slow, the first window is timed instead, unless its first tick adds this much to it. */
static const double most_cold_share = 0.02;

/* Windows are repeated until this much is timed, unless the resets between them make that too slow. */
static const int64_t batch_timed_ns = 2 * NS_PER_MS;
static const int64_t batch_wall_ns = 50 * NS_PER_MS;

/* Where a system takes less than this, reading the clock after it would be over 1% of the whole. */
static const int64_t quick_system_ns = 3000;

/* Reading the resident memory disturbs the caches, so it waits for this much ticking. */
static const int64_t between_weighings_ns = 200000;

typedef struct {
    const Plugin *plugin;
    const ExchangeRequest *request;
    ExchangeReport *report;
    void *state;
    bool has_hash;
    int64_t reset_ns;   /* of the latest reset, or else of create */
    bool is_cold;       /* there has been no warm-up, and the ticks have yet to show that none is needed */
    int64_t cold_ticks; /* how many had run when they showed that one is; 0 otherwise */
    int64_t first_tick_ns;
    int64_t resident_bytes;
    int64_t weighed_ns;
    Watch watch;
    int64_t watch_start_ns;
    int64_t watch_start_cpu_ns;
} Sampler;

static bool succeeded(Sampler *sampler, int returned) {
    sampler->report->returned = returned;
    return returned == SIMSWEEP_OK;
}

static bool create(Sampler *sampler) {
    sampler->report->stage = STAGE_CREATING;
    const int64_t start_ns = clock_now_ns();
    const int returned = sampler->plugin->abi.create(sampler->request->values, &sampler->state);
    sampler->reset_ns = clock_now_ns() - start_ns;
    return succeeded(sampler, returned);
}

static void destroy(Sampler *sampler) {
    sampler->report->stage = STAGE_DESTROYING;
    sampler->plugin->abi.destroy(sampler->state);
}

static bool reset(Sampler *sampler) {
    if (!sampler->plugin->abi.reset) {
        destroy(sampler);
        return create(sampler);
    }
    sampler->report->stage = STAGE_RESETTING;
    const int64_t start_ns = clock_now_ns();
    const int returned = sampler->plugin->abi.reset(sampler->state);
    sampler->reset_ns = clock_now_ns() - start_ns;
    return succeeded(sampler, returned);
}

static void start_watch(Sampler *sampler) {
    CpuMask allowed = {0};
    sched_getaffinity(0, sizeof allowed, allowed.sets);
    watch_begin(&sampler->watch, &allowed);
    /* Reading the CPU clock brings the kernel's count for this thread up to date. */
    sampler->watch_start_cpu_ns = clock_read_ns(CLOCK_PROCESS_CPUTIME_ID);
    sampler->watch_start_ns = clock_now_ns();
    watch_look_at_self(&sampler->watch);
    watch_restart(&sampler->watch);
}

/* How much of a timed span, since start_watch, was lost to other work. */
static Loss loss_of(Sampler *sampler, int64_t wall_ns, int64_t cpu_ns) {
    const int64_t whole_cpu_ns = clock_read_ns(CLOCK_PROCESS_CPUTIME_ID) - sampler->watch_start_cpu_ns;
    watch_look_at_self(&sampler->watch);
    const Contention whole =
        watch_contention(&sampler->watch, clock_now_ns() - sampler->watch_start_ns, whole_cpu_ns);
    return contention_loss_within(&whole, wall_ns, cpu_ns);
}

/* Ends the sample, as a lower bound, if the window so far is too long even without its lost time. */
static bool cut_short(Sampler *sampler, int64_t wall_ns, int64_t cpu_start_ns) {
    if (wall_ns <= sampler->request->cut_window_ns)
        return false;
    const Loss loss = loss_of(sampler, wall_ns, clock_read_ns(CLOCK_PROCESS_CPUTIME_ID) - cpu_start_ns);
    if (wall_ns - loss.most_ns <= sampler->request->cut_window_ns)
        return false;
    ExchangeReport *report = sampler->report;
    report->was_cut = true;
    report->ticks = sampler->request->window_ticks;
    report->wall_ns = wall_ns;
    report->loss = loss;
    return true;
}

/* One reading of the clock ends a system and starts the next. With system_ns NULL there are none. */
static bool run_tick(Sampler *sampler, int64_t *system_ns, int64_t *now_ns) {
    const simsweep_system *systems = sampler->plugin->abi.systems;
    for (size_t i = 0; i < sampler->plugin->system_count; i++) {
        sampler->report->system = i;
        const int returned = systems[i].run(sampler->state);
        if (returned != SIMSWEEP_OK)
            return succeeded(sampler, returned);
        if (system_ns) {
            const int64_t before_ns = *now_ns;
            *now_ns = clock_now_ns();
            system_ns[i] += *now_ns - before_ns;
        }
    }
    return true;
}

static int64_t start_ticking(Sampler *sampler) {
    sampler->report->stage = STAGE_TICKING;
    return sampler->report->window_start_ns = clock_now_ns();
}

/* Whether the first window must be given up, and be the warm-up. */
static bool needs_warm_up(Sampler *sampler, int64_t tick, int64_t tick_ns) {
    const int64_t ticks = sampler->request->window_ticks;
    if (tick == 1)
        sampler->first_tick_ns = tick_ns;
    const bool is_needed = tick == 1 ? ticks == 1 || tick_ns + sampler->reset_ns < warm_up_ns
                                     : (double)(sampler->first_tick_ns - tick_ns) >
                                           most_cold_share * (double)ticks * (double)tick_ns;
    sampler->cold_ticks = is_needed ? tick : 0;
    sampler->is_cold = tick == 1 && !is_needed;
    return is_needed;
}

/* It goes on from the window that was given up. */
static bool warm_up(Sampler *sampler) {
    int64_t unused_ns[PLUGIN_MAX_ENTRIES] = {0};
    memset(sampler->report->stretches, 0, sizeof sampler->report->stretches);
    const int64_t start_ns = sampler->report->window_start_ns;
    int64_t now_ns = clock_now_ns();
    for (int64_t tick = sampler->cold_ticks;
         tick < sampler->request->window_ticks && now_ns - start_ns < warm_up_ns; tick++)
        if (!run_tick(sampler, unused_ns, &now_ns))
            return false;
    return true;
}

static bool check_hash(Sampler *sampler) {
    ExchangeReport *report = sampler->report;
    report->stage = STAGE_INSPECTING;
    const uint64_t hash = sampler->plugin->abi.hash ? sampler->plugin->abi.hash(sampler->state) : 0;
    if (sampler->has_hash && hash != report->hash) {
        snprintf(report->refusal, sizeof report->refusal,
                 "two windows ended in different states (hash %016" PRIx64 ", then %016" PRIx64
                 "), so they did not do the same work; reset must restore everything that create built",
                 report->hash, hash);
        return false;
    }
    sampler->has_hash = true;
    report->hash = hash;
    return true;
}

static bool read_phases(Sampler *sampler, ExchangeStretch *stretch) {
    ExchangeReport *report = sampler->report;
    report->stage = STAGE_INSPECTING;
    for (size_t i = 0; i < sampler->plugin->phase_count; i++) {
        const simsweep_phase *phase = &sampler->plugin->abi.phases[i];
        const double seconds = phase->seconds(sampler->state);
        if (!isfinite(seconds) || seconds < 0) {
            snprintf(report->refusal, sizeof report->refusal, "the phase %s gave %g, which is no time",
                     phase->name, seconds);
            return false;
        }
        stretch->phase_s[i] += seconds;
    }
    report->stage = STAGE_TICKING;
    return true;
}

static void weigh(Sampler *sampler) {
    char text[128];
    const char *resident = proc_read(text, sizeof text, "/proc/self/statm") ? strchr(text, ' ') : NULL;
    sampler->resident_bytes = resident ? strtoll(resident, NULL, 10) * sysconf(_SC_PAGESIZE) : 0;
    sampler->weighed_ns = clock_now_ns();
}

/* Reads the phases, and the memory if it is due, and moves the window's start on by the time that takes. */
static bool read_untimed(Sampler *sampler, size_t stretch, bool may_weigh, int64_t *now_ns, int64_t *start_ns,
                         int64_t *cpu_start_ns) {
    const bool weighs = may_weigh && *now_ns - sampler->weighed_ns >= between_weighings_ns;
    if (sampler->plugin->phase_count == 0 && !weighs)
        return true;
    const int64_t cpu_before_ns = clock_read_ns(CLOCK_THREAD_CPUTIME_ID);
    const bool ok = read_phases(sampler, &sampler->report->stretches[stretch]);
    if (weighs)
        weigh(sampler);
    *cpu_start_ns += clock_read_ns(CLOCK_THREAD_CPUTIME_ID) - cpu_before_ns;
    const int64_t after_ns = clock_now_ns();
    sampler->report->window_start_ns = *start_ns += after_ns - *now_ns;
    *now_ns = after_ns;
    return ok;
}

static bool time_window(Sampler *sampler, bool times_systems) {
    ExchangeReport *report = sampler->report;
    const int64_t ticks = sampler->request->window_ticks;
    const Course course = {.ticks = (uint64_t)ticks};
    const int64_t width = (int64_t)course_width(course.ticks);
    const size_t last_stretch = course_length(&course) - 1;
    const bool is_first = times_systems && report->ticks == 0;
    size_t stretch = 0;
    if (is_first)
        weigh(sampler);
    int64_t cpu_start_ns = clock_read_ns(CLOCK_PROCESS_CPUTIME_ID);
    int64_t start_ns = start_ticking(sampler);
    int64_t now_ns = start_ns;
    int64_t worst_ns = 0;
    for (int64_t tick = 1; tick <= ticks; tick++) {
        const int64_t tick_start_ns = now_ns;
        if (!run_tick(sampler, times_systems ? report->stretches[stretch].system_ns : NULL, &now_ns))
            return false;
        worst_ns = now_ns - tick_start_ns > worst_ns ? now_ns - tick_start_ns : worst_ns;
        if (sampler->is_cold && needs_warm_up(sampler, tick, now_ns - tick_start_ns))
            return false;
        if (!sampler->is_cold && tick < ticks && cut_short(sampler, now_ns - start_ns, cpu_start_ns))
            return false;
        if (!times_systems)
            continue;
        const bool ends_stretch = tick == (stretch < last_stretch ? (int64_t)(stretch + 1) * width : ticks);
        if (!read_untimed(sampler, stretch, is_first && ends_stretch, &now_ns, &start_ns, &cpu_start_ns))
            return false;
        if (is_first)
            report->resident_bytes[stretch] = sampler->resident_bytes;
        stretch += ends_stretch;
    }
    report->wall_ns += (times_systems ? now_ns : clock_now_ns()) - start_ns;
    report->cpu_ns += clock_read_ns(CLOCK_PROCESS_CPUTIME_ID) - cpu_start_ns;
    report->ticks += ticks;
    report->system_ticks += times_systems ? ticks : 0;
    report->worst_tick_ns += worst_ns;
    return check_hash(sampler);
}

static bool time_batch(Sampler *sampler, bool times_systems) {
    ExchangeReport *report = sampler->report;
    report->ticks = report->wall_ns = report->cpu_ns = 0;
    if ((!sampler->is_cold || sampler->plugin->abi.reset) && !reset(sampler))
        return false;
    start_watch(sampler);
    while (time_window(sampler, times_systems)) {
        if (report->wall_ns >= batch_timed_ns ||
            clock_now_ns() + sampler->reset_ns - sampler->watch_start_ns >= batch_wall_ns) {
            report->loss = loss_of(sampler, report->wall_ns, report->cpu_ns);
            return true;
        }
        if (!reset(sampler))
            return false;
    }
    return false;
}

static bool time_windows(Sampler *sampler) {
    ExchangeReport *report = sampler->report;
    const Plugin *plugin = sampler->plugin;
    sampler->is_cold = true;
    /* Touched now, so that no tick pays for their pages. */
    memset(report->stretches, 0, sizeof report->stretches);
    memset(report->resident_bytes, 0, sizeof report->resident_bytes);
    if (!time_batch(sampler, true) &&
        (sampler->cold_ticks == 0 || !warm_up(sampler) || !time_batch(sampler, true)))
        return false;
    const double windows = (double)report->ticks / (double)sampler->request->window_ticks;
    report->worst_tick_ns = (int64_t)((double)report->worst_tick_ns / windows);
    const bool is_quick = report->wall_ns < report->ticks * quick_system_ns * (int64_t)plugin->system_count;
    return !is_quick || time_batch(sampler, false);
}

/* A profiler finds these two by name. */
__attribute__((noinline)) void sweep_window_opens(ProfiledWindow *window) {
    window->start_ns = clock_now_ns();
}

__attribute__((noinline)) void sweep_window_closes(ProfiledWindow *window) {
    window->end_ns = clock_now_ns();
}

/* No clock decides what runs, so the counts repeat. */
static bool profile_window(Sampler *sampler, const char *path) {
    ProfiledWindow window = {.ticks = sampler->request->window_ticks};
    start_ticking(sampler);
    if (!run_tick(sampler, NULL, NULL) || !reset(sampler))
        return false;
    start_ticking(sampler);
    sweep_window_opens(&window);
    for (int64_t tick = 0; tick < window.ticks; tick++)
        if (!run_tick(sampler, NULL, NULL))
            return false;
    sweep_window_closes(&window);
    sampler->report->ticks = sampler->report->system_ticks = window.ticks;
    FILE *file = fopen(path, "we");
    if (file) {
        fwrite(&window, sizeof window, 1, file);
        fclose(file);
    }
    return check_hash(sampler);
}

static bool measure(Sampler *sampler) {
    ExchangeReport *report = sampler->report;
    const Plugin *plugin = sampler->plugin;
    const char *window_file = getenv(WINDOW_FILE_VARIABLE);
    if (!create(sampler) || !(window_file ? profile_window(sampler, window_file) : time_windows(sampler)))
        return false;
    for (size_t i = 0; i < plugin->probe_count; i++)
        report->probes[i] = plugin->abi.probes[i].read(sampler->state);
    if (plugin->abi.working_set_bytes)
        report->working_set_bytes = plugin->abi.working_set_bytes(sampler->state);
    return true;
}

void window_sample(const Plugin *plugin, const ExchangeRequest *request, ExchangeReport *report) {
    static Sampler sampler;
    sampler.plugin = plugin;
    sampler.request = request;
    sampler.report = report;
    memcpy(report->has_phases, plugin->has_phases, sizeof report->has_phases);
    if (measure(&sampler) || report->was_cut) {
        destroy(&sampler);
        report->stage = STAGE_FINISHED;
    }
}
