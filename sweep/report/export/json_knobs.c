/* The knobs, settings, choices and paths of a run of knobs. */
#include "report/export/json.h"

#include "report/phrases/knobs.h"

static void put_knobs(json_t *parent, const char *key, const KnobList *list) {
    json_t *knobs_list = add_list(parent, key);
    FOR_EACH (const Knob, knob, list->items, list->count) {
        json_t *object = add_object(knobs_list, NULL);
        add_text(object, "name", knob->value.name);
        add_number(object, "value", knob->value.number);
        add_flag(object, "grows_in_production", knob->grows_in_production);
        add_estimate(object, "time", knob->time);
        add_estimate(object, "memory", knob->memory);
        add_text(object, "effect", knob_effect_names[knob->effect]);
        add_text(object, "system", knob->system);
        add_estimate(object, "ceiling", knob->ceiling.n);
        add_flag(object, "drift", knob->has_drift);
        add_number(object, "moved_to", knob->moved ? point_value(knob->moved, knob->value.name).number : NAN);
        add_number(object, "rejected",
                   knob->rejected ? point_value(knob->rejected, knob->value.name).number : NAN);
        add_text(object, "detail", knob->rejected ? knob->rejected->detail : NULL);
    }
}

static void put_choice(json_t *object, const Choice *choice) {
    add_text(object, "name", choice->name);
    add_text(object, "word", choice->word);
    add_text(object, "against", choice->usual_word);
    add_estimate(object, "time_ratio", choice->time);
    add_number(object, "least_time_ratio", choice->time.low);
    add_estimate(object, "memory_ratio", choice->memory);
    add_text(object, "detail", choice->point->detail);
}

static void put_reading(Pool *pool, json_t *object, const Summary *summary, const Reading *reading) {
    add_text(object, "name", reading->sweep->name);
    add_names(object, "grows", &reading->grown);
    add_estimate(object, "foretold", reading->foretold);
    add_estimate(object, "measured", reading->measured);
    add_flag(object, "fails_to_add_up", reading->fails_to_add_up);
    add_estimate(object, "ceiling", reading->ceiling.n);
    add_names(object, "production", &reading->formulas);
    add_text(object, "claim", phrase_reading(pool, summary, reading).text);
}

void summary_json_knobs(Pool *pool, json_t *parent, const Summary *summary) {
    const Knobs *knobs = summary->knobs;
    json_t *centre = add_object_if(parent, "centre", knobs->centre != NULL);
    if (knobs->centre) {
        add_number(centre, "n", knobs->has_scale ? knobs->centre->n : NAN);
        add_values(centre, "params", &knobs->centre->parameters);
        add_number(centre, "min_s", knobs->time.value);
        add_number(centre, "max_rss_bytes", knobs->memory.value);
    }
    put_knobs(parent, "knobs", &knobs->workload);
    put_knobs(parent, "settings", &knobs->settings);
    json_t *choices_list = add_list(parent, "choices");
    for (size_t i = 0; i < knobs->choice_count; i++)
        put_choice(add_object(choices_list, NULL), &knobs->choices[i]);
    json_t *paths_list = add_list(parent, "paths");
    for (size_t i = 0; i < knobs->reading_count; i++)
        put_reading(pool, add_object(paths_list, NULL), summary, &knobs->readings[i]);
    summary_json_phrases(parent, "findings", phrase_knobs_findings(pool, summary));
}
