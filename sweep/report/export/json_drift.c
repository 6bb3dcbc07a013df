#include "report/export/json_drift.h"

void json_put_drift(json_t *parent, const SweepSummary *sweep) {
    const Drift *drift = &sweep->drift;
    json_t *object = add_object_if(parent, "drift", drift->point != NULL);
    if (!drift->point)
        return;
    add_text(object, "kind", drift_kind_names[drift->kind]);
    add_number(object, "factor", drift->factor);
    add_number(object, "breaks_at_tick", drift->breaking_tick.value);
    add_number(object, "n", drift->point->n);
    add_number(object, "ticks", drift->last_tick);
    add_number(object, "early_s", drift->early_s);
    add_number(object, "late_s", drift->late_s);
    add_text(object, "system", drift->system);
    add_number(object, "warm_up_ticks", drift->warm_up_ticks);
    add_flag(object, "any_size_warming", sweep->fit.is_warming_up);
    add_estimate(object, "at_tick_s", sweep->at_tick);
    json_t *memory = add_object_if(object, "rising_memory", drift->memory_rises);
    if (memory) {
        add_number(memory, "early_bytes", drift->early_bytes);
        add_number(memory, "late_bytes", drift->late_bytes);
    }
}
