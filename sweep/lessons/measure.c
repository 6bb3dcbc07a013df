#include "lessons/measure.h"

#include "host/installed.h"
#include "host/load.h"
#include "measure/rounds.h"
#include "target/build.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* In quiet rounds, so that they suit any machine. A rest outlasts a round: each point can be sampled in it.
 */
static const double burst_rounds = 5;
static const double rest_rounds = 1.5;

/* Of the time allowed. The same samples take longer under load. */
static const double quiet_share = 0.3;

const Lesson *lesson_read(Pool *pool, const char *name, Config *config, Error *error) {
    if (strpbrk(name, "./"))
        return config_read(pool, name, config, error) ? lesson_of_config(pool, config, error) : NULL;
    const Lesson *lesson = lesson_named(pool, name, error);
    const char *file =
        lesson ? installed_file(pool, pool_format(pool, "share/simsweep/configs/lessons/%s.ini", name), error)
               : NULL;
    return file && config_read(pool, file, config, error) ? lesson : NULL;
}

bool lesson_prepare(Pool *pool, const Lesson *lesson, const char *folder, Experiment *experiment,
                    Error *error) {
    if (!target_build(pool, &experiment->config, NULL, error) ||
        !experiment_plan(pool, experiment, lesson->kind, error))
        return false;
    if (lesson->is_measured_as_run && lesson->kind == RUN_SWEEP)
        experiment_plan_climb(pool, experiment, false);
    return experiment_create(pool, experiment, folder, error) && experiment_start(experiment, error);
}

static int smallest_first(const void *first, const void *second) {
    const Slot *a = first;
    const Slot *b = second;
    if (slot_point(a)->n != slot_point(b)->n)
        return slot_point(a)->n < slot_point(b)->n ? -1 : 1;
    return (a->sweep > b->sweep) - (a->sweep < b->sweep);
}

/* If the time runs out in the first round, it is the largest points that go without. */
static Slots choose_slots(const Lesson *lesson, Session *session, bool under_load) {
    Slots slots = {0};
    FOR_EACH (Sweep, sweep, session->run->results.sweeps, session->run->results.sweep_count)
        if (under_load == (lesson->loads_second_sweep && text_equal(sweep->name, lesson->sweeps[1])))
            slots_add_sweep(&slots, session, sweep);
    if (slots.count > 0)
        qsort(slots.items, slots.count, sizeof *slots.items, smallest_first);
    return slots;
}

static double round_cost_s(const Slots *slots) {
    double cost_s = 0;
    for (size_t i = 0; i < slots->count; i++)
        cost_s += fmax(slots->items[i].cost_s, 0);
    return cost_s;
}

static bool sample_under_load(Experiment *experiment, Slots *slots, double round_s, double end_s,
                              Error *error) {
    Session *session = &experiment->session;
    const CpuMask cpus = topology_choose(&experiment->topology, experiment_most_cpus(experiment), 0);
    const double left_s = end_s - session->clock->now_s();
    const LoadRhythm rhythm = {fmin(burst_rounds * round_s, left_s / 2), rest_rounds * round_s, left_s};
    names_add(session->pool, &experiment->run.results.notes,
              pool_format(session->pool,
                          "While '%s' was measured, %d processes took CPU %s for %s in every %s.",
                          slots->items->sweep->name, LOAD_PROCESSES, topology_list(session->pool, &cpus),
                          units_time(rhythm.burst_s).text, units_time(rhythm.burst_s + rhythm.rest_s).text));
    Load load = {0};
    const bool ok = store_save(session->store, &experiment->run, error) &&
                    load_start(&load, &cpus, rhythm, error) &&
                    rounds_run_within(slots, experiment->run.plan.repetitions, left_s, error);
    load_stop(&load);
    return ok;
}

static void note_shortfall(Session *session) {
    const Slots slots = slots_of_sessions(session->pool, session, 1);
    const size_t planned = slots.count * session->run->plan.repetitions *
                           (size_t)fmax(1, (double)session->run->plan.seeds.names.count);
    size_t missing = 0;
    FOR_EACH (const Slot, slot, slots.items, slots.count)
        if (slot_point(slot)->failed_count == 0)
            missing += rounds_samples_left(slot, session->run->plan.repetitions);
    if (missing > 0)
        names_add(session->pool, &session->run->results.notes,
                  pool_format(session->pool,
                              "To keep the lesson short, %zu of its %zu samples were not taken.", missing,
                              planned));
}

bool lesson_measure(const Lesson *lesson, Experiment *experiment, double allowed_s, Error *error) {
    if (lesson->is_measured_as_run)
        return experiment_measure(experiment, error);
    Session *session = &experiment->session;
    Slots quiet = choose_slots(lesson, session, false);
    Slots loaded = choose_slots(lesson, session, true);
    const double start_s = session->clock->now_s();
    const bool ok = rounds_run_within(&quiet, experiment->run.plan.repetitions,
                                      allowed_s * (loaded.count > 0 ? quiet_share : 1), error) &&
                    (loaded.count == 0 || sample_under_load(experiment, &loaded, round_cost_s(&quiet),
                                                            start_s + allowed_s, error));
    if (!ok)
        return false;
    note_shortfall(session);
    return experiment_complete(experiment, error);
}
