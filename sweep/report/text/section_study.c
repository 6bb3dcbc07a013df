#include "report/text/sections.h"

#include "report/phrases/study.h"
#include "report/text/prose.h"

#include <math.h>

enum { MOST_STUDY_SYSTEMS = 12, BRIEF_SYSTEMS = 2 };

static const double seconds_in_hour = 3600;

static bool is_landmark(const Study *study, const StudyPoint *point) {
    return point == study->best || point == study->fewest_within_budget || point == study->base;
}

static const char *core_time(Pool *pool, const Run *run, double core_s) {
    if (isnan(core_s) || run->plan.is_per_tick)
        return phrase_time(pool, core_s);
    const double hours = core_s / seconds_in_hour;
    return hours > 0 && hours < 1 ? pool_format(pool, "%.*f", 2 - (int)floor(log10(hours)), hours)
                                  : pool_copy(pool, units_count(hours).text);
}

static void put_row(Table *table, const Run *run, const Study *study, size_t index, size_t systems) {
    Pool *pool = table->pool;
    const StudyPoint *point = &study->points[index];
    table_begin_row(table);
    table_put_number(
        table, phrase_scale(study->sweep->sweep),
        pool_format(pool, "%s%s", point->is_oversubscribed ? "* " : "", phrase_number(pool, point->workers)));
    table_put_number(table, phrase_size_name(study->sweep->sweep),
                     study->is_weak ? phrase_number(pool, point->summary->point->size) : NULL);
    table_put_number(table, "min", phrase_minimum(pool, point->summary));
    table_put_number(table, study->is_weak ? "scaled speed-up" : "speed-up",
                     phrase_speedup(pool, point->speedup));
    table_put_number(table, "efficiency", phrase_percent(pool, point->efficiency.value));
    table_put_number(table, run->plan.is_per_tick ? "core time" : "core-hours",
                     core_time(pool, run, point->core_s));
    for (size_t i = 0; i < systems; i++) {
        const double speedup = study->systems[i].speedups[index];
        table_put_number(table, study->systems[i].name,
                         isnan(speedup) ? NULL : pool_format(pool, "%sx", phrase_speedup(pool, speedup)));
    }
    table_put_phrase(table, "verdict", phrase_verdict(point->summary->verdict));
}

void section_study(Writer *writer, const Run *run, const Study *study) {
    Pool *pool = writer->pool;
    const size_t most_systems = writer->brief ? BRIEF_SYSTEMS : MOST_STUDY_SYSTEMS;
    const size_t systems = study->system_count < most_systems ? study->system_count : most_systems;
    const Indices spread = select_evenly(pool, study->point_count, writer_most_rows(writer));
    Table table = {.pool = pool};
    writer->heading(writer, HEADING_SECTION, phrase_study_heading(pool, study));
    for (size_t i = 0, next = 0; i < study->point_count; i++) {
        const bool is_spread = next < spread.count && spread.items[next] == i;
        next += is_spread;
        if (is_spread || is_landmark(study, &study->points[i]))
            put_row(&table, run, study, i, systems);
    }
    writer_table(writer, &table);
    writer_thinned(writer, table.row_count, study->point_count, "counts");
    if (!writer->brief && systems > 0)
        writer_paragraph(writer, TONE_PLAIN,
                         "A system's column is its own speed-up; the one that loses most time comes first.");
    writer_paragraph(writer, TONE_PLAIN, phrase_study_law(pool, study));
}

static const char *named(Pool *pool, const Summary *summary, const Study *study, const char *text) {
    const bool is_alone = summary->study_count + summary->sweep_count + summary->grid_count == 1;
    return is_alone ? text : pool_format(pool, "'%s': %s", study->sweep->sweep->name, text);
}

static void put_caveats(Pool *pool, Writer *writer, const Summary *summary) {
    for (size_t k = 0; k < summary->study_count; k++) {
        const Study *study = &summary->studies[k];
        Phrases caveats = phrase_study_caveats(pool, study);
        const Phrase axis = phrase_study_axis(pool, summary->run, study);
        phrases_add(pool, &caveats, axis.tone, axis.text);
        for (size_t i = 0; i < caveats.count; i++)
            caveats.items[i].text = named(pool, summary, study, caveats.items[i].text);
        writer_caveats(writer, caveats);
    }
}

void section_studies_verdict(Writer *writer, const Summary *summary) {
    Pool *pool = writer->pool;
    for (size_t i = 0; summary->sweep_count > 1 && i < summary->sweep_count; i++)
        writer_paragraph(writer, TONE_NOTE, phrase_falling(pool, &summary->sweeps[i]));
    if (writer->brief)
        put_caveats(pool, writer, summary);
    for (size_t i = 0; !summary->gate && i < summary->study_count; i++) {
        Phrase answer = phrase_study_headline(pool, summary->run, &summary->studies[i]);
        answer.text = named(pool, summary, &summary->studies[i], answer.text);
        (writer->brief ? writer_verdict : writer->headline)(writer, answer);
    }
    if (!writer->brief)
        put_caveats(pool, writer, summary);
}
