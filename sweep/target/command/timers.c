#include "target/command/timers.h"

#include "base/duration.h"
#include "base/units.h"

#include <math.h>
#include <string.h>
#include <strings.h>

enum { MOST_NAMES = 64, LONGEST_NAME = 80 };

/* Nothing that is timed takes decades, and no timestamp in seconds since 1970 is less. */
#define EARLIEST_TIMESTAMP_S 1e9

/* Timers that are rounded as they are printed can add up to a little more than the run. */
#define ROUNDING_ALLOWANCE 1.05

static const Names repeated_words = {(const char *[]){"last", "sum", "ticks"}, REPEATED_TICKS};

static Repeated repeated_of(const Config *config) {
    const char *word = config->target.repeated.text;
    const size_t index = word ? names_find(&repeated_words, word) : NOT_FOUND;
    return index == NOT_FOUND ? REPEATED_NEVER : (Repeated)(REPEATED_LAST + index);
}

static bool finds_names(const NamedSetting *timer) {
    return strstr(timer->setting.text, "?<name>") || strstr(timer->setting.text, "?P<name>");
}

bool timers_describe(Pool *pool, const Config *config, Schema *schema, Error *error) {
    const Setting repeated = config->target.repeated;
    if (repeated.text && repeated_of(config) == REPEATED_NEVER)
        return fail_setting(error, config, repeated, "repeated: found '%.80s'; %s", repeated.text,
                            names_suggest(pool, &repeated_words, repeated.text));
    if (repeated.text && config->timers.count == 0)
        return fail_setting(
            error, config, repeated,
            "repeated applies to timers, and there are none; add [timers] with a line such as "
            "'step = took (\\S+)'");
    schema->is_per_tick = repeated_of(config) == REPEATED_TICKS;
    if (config->measure.warmup_ticks.text && !schema->is_per_tick)
        return fail_setting(error, config, config->measure.warmup_ticks,
                            "warmup_ticks needs 'repeated = ticks' in [target]");
    for (size_t i = 0; i < config->timers.count; i++) {
        if (finds_names(&config->timers.items[i]))
            schema->finds_systems = true;
        else
            names_add(pool, &schema->systems, config->timers.items[i].name);
    }
    return true;
}

static size_t add_name(Timers *timers, const char *name) {
    size_t count = timers->names.count;
    const size_t index = names_add(timers->pool, &timers->names, name);
    if (index == count)
        *POOL_APPEND(timers->pool, timers->tallies, count) = (TimerSum){0};
    return index;
}

Timers timers_start(Pool *pool, const Config *config) {
    Timers timers = {pool, config, .repeated = repeated_of(config), .total = NOT_FOUND,
                     .clock = config->target.clock.text};
    for (size_t i = 0; i < config->timers.count; i++)
        if (!finds_names(&config->timers.items[i]))
            add_name(&timers, config->timers.items[i].name);
    timers.named_count = timers.names.count;
    return timers;
}

/* NOT_FOUND for a row that is no phase: a total of the run, or one that has a timer of its own. */
static size_t find_name(Timers *timers, Span found) {
    while (found.length > 0 && strchr(" \t", found.start[found.length - 1]))
        found.length--;
    for (; found.length > 0 && strchr(" \t", *found.start); found.length--)
        found.start++;
    char name[LONGEST_NAME + 1] = "";
    if (found.length > 0 && found.length <= LONGEST_NAME)
        memcpy(name, found.start, found.length);
    const size_t index = names_find(&timers->names, name);
    if (index != NOT_FOUND)
        return index < timers->named_count ? NOT_FOUND : index;
    if (strcasecmp(name, TOTAL_SYSTEM) == 0 && !text_equal(name, timers->clock)) {
        if (timers->repeated != REPEATED_TICKS || timers->clock || timers->total != NOT_FOUND)
            return NOT_FOUND;
        return timers->total = add_name(timers, name);
    }
    if (*name && timers->names.count - timers->named_count < MOST_NAMES)
        return add_name(timers, name);
    timers->complaint =
        pool_format(timers->pool,
                    "the group (?<name>...) may find up to %d names of 1 to %d bytes, but went "
                    "beyond that at '%s'; narrow it",
                    MOST_NAMES, LONGEST_NAME, span_text(timers->pool, found));
    return NOT_FOUND;
}

static void add_to_run(Timers *timers, size_t index, size_t stream, double seconds) {
    TimerSum *tally = &timers->tallies[index];
    if (timers->repeated == REPEATED_NEVER && tally->matches > 0 && seconds != tally->seconds)
        timers->complaint = pool_format(
            timers->pool,
            "the timer %s matches several times, with %s and then %s; say which counts in [target]: "
            "repeated = last, sum or ticks",
            timers->names.items[index], units_time(tally->seconds).text, units_time(seconds).text);
    if (timers->repeated == REPEATED_SUM) {
        tally->seconds += seconds;
    } else if (tally->matches == 0 || stream <= tally->stream) {
        tally->seconds = seconds;
        tally->stream = stream;
    }
}

/* Which tick a match belongs to, counted from 1. Without a clock, a tick is one match of every timer. */
static size_t tick_of(Timers *timers, size_t index, bool is_clock) {
    TimerSum *tally = &timers->tallies[index];
    if (!timers->clock || is_clock)
        return tally->matches + 1;
    if (tally->matches == 0)
        tally->follows_clock = timers->ticks > 0;
    return timers->ticks + !tally->follows_clock;
}

static const char uneven_ticks[] = "the timers do not each match once a tick, on one stream; add a timer for "
                                   "the whole tick, and name it as the clock in [target]";

static void add_to_tick(Timers *timers, size_t index, size_t stream, double seconds) {
    const char *clock = timers->clock;
    const bool is_clock = clock && text_equal(timers->names.items[index], clock);
    const size_t tick = tick_of(timers, index, is_clock);
    const bool counts = (double)tick > timers->config->measure.warmup_ticks.number;
    TimerSum *tally = &timers->tallies[index];
    *(counts ? &tally->seconds : &tally->warmup_s) += seconds;
    if (counts)
        recorder_add(&tally->course, tick - 1 - (size_t)timers->config->measure.warmup_ticks.number, seconds);
    tally->stream = stream;
    if (index == timers->total && counts)
        timers->worst_total_s = fmax(timers->worst_total_s, seconds);
    if (index == timers->total || (clock && !is_clock))
        return;
    if (tick < timers->ticks)
        timers->complaint = uneven_ticks;
    timers->tick_s = seconds + (tick == timers->ticks ? timers->tick_s : 0);
    timers->ticks = tick;
    if (counts && timers->tick_s > timers->worst_tick_s)
        timers->worst_tick_s = timers->tick_s;
}

void timers_add(Timers *timers, const NamedSetting *timer, const Match *match) {
    if (timers->complaint)
        return;
    const size_t index =
        match->has_name ? find_name(timers, match->name) : names_find(&timers->names, timer->name);
    if (index == NOT_FOUND)
        return;
    double seconds;
    const CapturedTime captured = {match->value.start, match->value.length, match->ends_with_value,
                                   match->unit.start, match->unit.length};
    const char *complaint = duration_read(&captured, &seconds);
    if (!complaint && seconds >= EARLIEST_TIMESTAMP_S)
        complaint = "which can only be a timestamp; capture how long the work took, and if that is the "
                    "whole, name the timer as the clock in [target]";
    if (complaint)
        timers->complaint = pool_format(timers->pool, "the pattern for %s captured '%s', %s", timer->name,
                                        span_text(timers->pool, match->value), complaint);
    else if (timers->repeated == REPEATED_TICKS)
        add_to_tick(timers, index, match->stream, seconds);
    else
        add_to_run(timers, index, match->stream, seconds);
    timers->tallies[index].matches++;
}

/* A total that comes with every tick is the whole of it. One that comes once is of the run, and is left out.
 */
static void adopt_total(Timers *timers) {
    const size_t matches = timers->tallies[timers->total].matches;
    if (timers->ticks == 0 || matches == timers->ticks) {
        timers->clock = timers->names.items[timers->total];
        timers->ticks = matches;
        timers->worst_tick_s = timers->worst_total_s;
    } else if (matches > 1) {
        timers->complaint = uneven_ticks;
    }
}

static const char *check_ticks(const Timers *timers, size_t clock) {
    const double warmup = timers->config->measure.warmup_ticks.number;
    const bool is_clock_named = timers->config->target.clock.text;
    for (size_t i = 0; i < timers->names.count; i++) {
        if (!is_clock_named && i != timers->total && timers->tallies[i].matches != timers->ticks)
            return uneven_ticks;
        if (is_clock_named && warmup > 0 && timers->tallies[i].stream != timers->tallies[clock].stream)
            return "warmup_ticks needs every timer on the clock's stream; add 2>&1 to the command";
    }
    return (double)timers->ticks > warmup
               ? NULL
               : pool_format(timers->pool,
                             "the output has %zu ticks, and warmup_ticks = %.0f leaves none to time",
                             timers->ticks, warmup);
}

/* Timers that are added up to make a tick must fit in the run, or else one holds another or is no duration.
 * Those that count CPU time, as a lone timer may, have the time of all its threads to fit in. */
static const char *check_sum_fits(const Timers *timers, const Sample *run) {
    Names cpu_timers = {0};
    config_add_listed(timers->pool, timers->config->target.cpu_timers.text, &cpu_timers);
    const bool is_alone = timers->names.count - (timers->total != NOT_FOUND) == 1;
    double wall_s = 0, cpu_s = 0;
    for (size_t i = 0; i < timers->names.count; i++)
        if (i != timers->total)
            *(is_alone || names_have(&cpu_timers, timers->names.items[i]) ? &cpu_s : &wall_s) +=
                timers->tallies[i].seconds + timers->tallies[i].warmup_s;
    const bool is_wall_over = wall_s > ROUNDING_ALLOWANCE * run->seconds;
    if (!is_wall_over &&
        !(cpu_s > ROUNDING_ALLOWANCE * run->seconds && cpu_s > ROUNDING_ALLOWANCE * run->cpu_s))
        return NULL;
    return pool_format(
        timers->pool,
        "the timers add up to %s, but the run took %s%s; in [target], name "
        "the timer of the whole tick as the clock%s",
        units_time(is_wall_over ? wall_s : cpu_s).text, units_time(run->seconds).text,
        isnan(run->cpu_s) ? "" : pool_format(timers->pool, " (%s of CPU time)", units_time(run->cpu_s).text),
        is_wall_over ? ", or list those that count CPU time in cpu_timers" : "");
}

static Course course_of(const Timers *timers, size_t clock) {
    const uint64_t untimed = (uint64_t)timers->config->measure.warmup_ticks.number;
    Course course = course_start(timers->pool, untimed, timers->ticks - untimed);
    for (size_t i = 0; i < timers->names.count; i++) {
        const bool is_system = i != clock && i != timers->total;
        if (clock == NOT_FOUND ? is_system : i == clock)
            recorder_finish(&timers->tallies[i].course, &course, LANE_WHOLE);
        if (is_system) {
            course_add_lane(timers->pool, &course);
            recorder_finish(&timers->tallies[i].course, &course, course.lane_count - 1);
        }
    }
    return course;
}

const char *timers_finish(Timers *timers, Sample *sample, double *whole_s) {
    if (!timers->complaint && timers->total != NOT_FOUND)
        adopt_total(timers);
    const char *clock_name = timers->clock;
    const size_t clock = clock_name ? names_find(&timers->names, clock_name) : NOT_FOUND;
    const bool is_per_tick = timers->repeated == REPEATED_TICKS;
    if (!timers->complaint && clock_name && clock == NOT_FOUND)
        return pool_format(timers->pool, "no timer in the output is named %s, as clock asks; %s", clock_name,
                           names_suggest(timers->pool, &timers->names, clock_name));
    const char *complaint =
        timers->complaint || !is_per_tick ? timers->complaint : check_ticks(timers, clock);
    if (!complaint && is_per_tick && !clock_name)
        complaint = check_sum_fits(timers, sample);
    if (complaint)
        return complaint;

    double sum_s = 0;
    for (size_t i = 0; i < timers->names.count; i++) {
        if (i == clock || i == timers->total)
            continue;
        const char *name = timers->names.items[i];
        sum_s += timers->tallies[i].seconds;
        values_set(timers->pool, &sample->systems,
                   (Value){.name = text_legible(timers->pool, name, strlen(name)),
                           .number = timers->tallies[i].seconds});
    }
    *whole_s = clock != NOT_FOUND ? timers->tallies[clock].seconds : (is_per_tick ? sum_s : NAN);
    if (is_per_tick) {
        sample->ticks = (double)timers->ticks - timers->config->measure.warmup_ticks.number;
        sample->worst_tick_s = timers->worst_tick_s;
        sample->course = course_of(timers, clock);
    }
    return NULL;
}
