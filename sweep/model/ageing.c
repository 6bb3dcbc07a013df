#include "model/ageing.h"

#include "analyse/thresholds.h"

#include <math.h>
#include <string.h>

Ageing *ageing_start(Pool *pool) {
    Ageing *ageing = pool_alloc(pool, 1, sizeof *ageing);
    ageing->least_lost_s = INFINITY;
    for (size_t i = 0; i < MOST_STRETCHES; i++)
        ageing->whole[i] = NAN;
    return ageing;
}

static size_t lane_of(size_t entry) {
    return entry == 0 ? LANE_WHOLE : LANE_FIRST_SYSTEM + entry - 1;
}

static KeptCourse keep(Pool *pool, const Sample *sample, const Names *system_names, const Series *whole,
                       const Series *systems) {
    const Course *course = &sample->course;
    const size_t sum_count = course->lane_count * course_length(course);
    KeptCourse kept = {*course, .entry_count = 1};
    kept.course.sums =
        memcpy(pool_alloc(pool, sum_count, sizeof(double)), course->sums, sum_count * sizeof(double));
    if (course->lane_count == LANE_FIRST_SYSTEM + sample->systems.count)
        kept.entry_count += sample->systems.count;
    kept.entries = pool_alloc(pool, kept.entry_count, sizeof *kept.entries);
    kept.entries[0] = (LanePlace){NOT_FOUND, whole->count - 1, sample_time(sample)};
    for (size_t i = 1; i < kept.entry_count; i++) {
        const Value *system = &sample->systems.items[i - 1];
        const size_t index = names_find(system_names, system->name);
        kept.entries[i] =
            (LanePlace){index, systems[index].count - 1, sample_part_time(sample, system->number)};
    }
    return kept;
}

static double *least_of(Pool *pool, Ageing *ageing, size_t system) {
    if (system == NOT_FOUND)
        return ageing->whole;
    while (ageing->system_count <= system) {
        double *added = *POOL_APPEND(pool, ageing->systems, ageing->system_count);
        for (size_t i = 0; i < MOST_STRETCHES; i++)
            added[i] = NAN;
    }
    return ageing->systems[system];
}

static void take_least(Pool *pool, Ageing *ageing, const KeptCourse *kept) {
    const Course *grid = ageing_course(ageing), *course = &kept->course;
    for (size_t entry = 0; entry < kept->entry_count; entry++) {
        double *least = least_of(pool, ageing, kept->entries[entry].system);
        for (size_t i = 0; i < course_length(grid); i++)
            least[i] = fmin(least[i], course_mean_s(course, lane_of(entry), course_age(grid, i),
                                                    course_age(grid, i + 1)));
    }
    for (size_t i = 0; course->ticks == grid->ticks && i < course_length(grid); i++)
        ageing->resident_bytes[i] = fmax(ageing->resident_bytes[i], course_lane(course, LANE_RESIDENT)[i]);
}

/* Which way a sample goes from its first quarter to its last, by their means or their quickest stretches. */
static void hear_witness(Ageing *ageing, const Course *course) {
    double costs[MOST_STRETCHES];
    const size_t count = course_length(course);
    for (size_t i = 0; i < count; i++)
        costs[i] = course_mean_s(course, LANE_WHOLE, course_age(course, i), course_age(course, i + 1));
    const Block first = shape_block(costs, count, 0, 4), last = shape_block(costs, count, 3, 4);
    ageing->witnesses[DRIFT_RISING] +=
        last.least > CLEARLY_MORE * first.least || last.mean > CLEARLY_MORE * first.mean;
    ageing->witnesses[DRIFT_WARMING] +=
        first.least > CLEARLY_MORE * last.least || first.mean > CLEARLY_MORE * last.mean;
}

/* Load that comes or goes within a run looks like drift, but does not keep the same time in every run. */
static bool is_confirmed(const Ageing *ageing, Shape shape) {
    const size_t witnesses = ageing->witnesses[shape.kind];
    if (witnesses >= FEWEST_TELLING && 2 * witnesses > ageing->sample_count)
        return true;
    const Block all = shape_block(ageing->whole, course_length(ageing_course(ageing)), 0, 1);
    const double gained_s = all.mean * (shape.change - 1) / (shape.change + 1);
    return shape.change >= FAR_MORE && !(gained_s <= SURE_ERRORS * ageing->least_lost_s);
}

double ageing_judged_from(const Ageing *ageing, const Course *course) {
    if (ageing->shape.kind == DRIFT_RISING)
        return course_age(course, course_length(course) * (SHAPE_BLOCKS - 1) / SHAPE_BLOCKS);
    const double age = course_age(ageing_course(ageing), ageing->shape.warm_up);
    return age < (double)course->ticks ? age : 0;
}

/* The ticks that count may have borne all that was lost, and surely bore only what the rest cannot have. */
static BoundedTime judged_time(const Ageing *ageing, const KeptCourse *kept, size_t entry) {
    const Course *course = &kept->course;
    const BoundedTime all = kept->entries[entry].time;
    const double from = ageing_judged_from(ageing, course), ticks = (double)course->ticks;
    if (from == 0)
        return all;
    const double share = 1 - from / ticks;
    double measured = course_mean_s(course, lane_of(entry), from, ticks), floor_s = 0;
    if (ageing->shape.kind == DRIFT_RISING) {
        /* The late stretch may fall between two bouts of periodic work, which the longer mean has. */
        const double warm_age = course_age(ageing_course(ageing), ageing->shape.warm_up);
        const double mean_s = course_mean_s(course, lane_of(entry), warm_age, ticks);
        measured = entry == 0 ? fmax(measured, mean_s) : measured;
        floor_s = entry == 0 ? fmax(0, mean_s - (all.measured - all.low) / (1 - warm_age / ticks)) : 0;
    }
    const double low = fmax(floor_s, measured - (all.measured - all.low) / share);
    return (BoundedTime){measured, low, fmax(low, fmin(measured, all.high / share))};
}

static void restate(const Ageing *ageing, const KeptCourse *kept, Series *whole, Series *systems) {
    for (size_t i = 0; i < kept->entry_count; i++) {
        const LanePlace *entry = &kept->entries[i];
        Series *series = entry->system == NOT_FOUND ? whole : &systems[entry->system];
        const BoundedTime time = judged_time(ageing, kept, i);
        series->values[entry->position] = time.measured;
        if (series->lows) {
            series->lows[entry->position] = time.low;
            series->highs[entry->position] = time.high;
        }
    }
}

void ageing_add(Pool *pool, Ageing *ageing, const Sample *sample, const Names *system_names, Series *whole,
                Series *systems) {
    KeptCourse *kept = POOL_APPEND(pool, ageing->samples, ageing->sample_count);
    *kept = keep(pool, sample, system_names, whole, systems);
    take_least(pool, ageing, kept);
    hear_witness(ageing, &kept->course);
    ageing->least_lost_s = fmin(ageing->least_lost_s, fmax(0, sample->lost_s));

    const Shape before = ageing->shape;
    const Shape shape = shape_read(ageing->whole, course_length(ageing_course(ageing)));
    ageing->suspected = shape.kind;
    ageing->shape =
        shape.kind == DRIFT_STEADY || is_confirmed(ageing, shape) ? shape : (Shape){DRIFT_STEADY, 0, 1};
    const bool has_changed = before.kind != ageing->shape.kind || before.warm_up != ageing->shape.warm_up;
    for (const KeptCourse *other = has_changed ? ageing->samples : kept; other <= kept; other++)
        restate(ageing, other, whole, systems);
}
