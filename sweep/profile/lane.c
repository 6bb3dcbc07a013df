#include "profile/lane.h"

#include "base/files.h"
#include "profile/dumps.h"
#include "target/kinds.h"
#include "target/plugin/exchange.h"

#include <stdlib.h>
#include <string.h>

/* A timeout is for a plain run, so it is stretched by this many times the profiler's usual cost, and by
 * enough to start the profiler. */
static const double timeout_margin = 3;
static const double start_up_s = 30;

/* Takes out what holds only for a plain run. */
static Config config_under(const Profiler *profiler, Config config) {
    const double plain_s = config.target.plugin.text && !config.target.timeout.text
                               ? target_default_timeout_s(NAN)
                               : config.target.timeout.number;
    if (!isnan(plain_s))
        config.target.timeout =
            (Setting){.text = "", .number = start_up_s + plain_s * profiler->cost * timeout_margin};
    config.target.memory_limit = config.target.clock = config.target.repeated = config.measure.warmup_ticks =
        (Setting){.number = NAN};
    config.timers.count = 0;
    if (!profiler->wrap)
        config.target.command = config.profile.command;
    return config;
}

bool lane_open(Lane *lane, const Profiler *profiler, const Job *job, const Topology *topology,
               const char *folder, size_t number, Error *error) {
    *lane = (Lane){profiler, number, config_under(profiler, *job->config), .job = *job, .time_limit_s = NAN};
    lane->job.config = &lane->config;
    lane->folder = pool_format(&lane->pool, "%s/profile-%zu", folder, number);
    lane->target = target_kind(job->config)
                       ->open(&lane->pool, &lane->job, topology,
                              pool_format(&lane->pool, "%s/setup-%zu", folder, number), error);
    return lane->target != NULL;
}

static const char *window_file(Pool *pool, const Recording *recording) {
    return files_join(pool, recording->folder, "window");
}

static bool run(Lane *lane, Pool *pool, const Recording *recording, Point point, Sample *sample,
                Error *error) {
    Wrapper wrapper = {0};
    Attempt attempt = WATCHED_ATTEMPT;
    attempt.time_limit_s = lane->time_limit_s;
    attempt.cpu_turn = lane->number;
    if (lane->profiler->wrap) {
        wrapper = lane->profiler->wrap(pool, recording);
        attempt.wrapper = &wrapper;
    } else {
        const Values own = point.parameters;
        point.parameters = (Values){0};
        for (size_t i = 0; i < own.count; i++)
            values_set(pool, &point.parameters, own.items[i]);
        values_set(pool, &point.parameters,
                   (Value){.name = "profile", .word = command_profiler_file(pool, recording)});
    }
    if (recording->has_window)
        names_add(pool, &wrapper.environment,
                  pool_format(pool, WINDOW_FILE_VARIABLE "=%s", window_file(pool, recording)));
    return lane->target->sample(lane->target, pool, &point, attempt, sample, error);
}

static bool read_window(Pool *pool, Recording *recording, double *ticks, Error *error) {
    char *text;
    size_t length;
    ProfiledWindow window;
    if (!files_read(pool, window_file(pool, recording), sizeof window, &text, &length, error))
        return false;
    if (length < sizeof window)
        return fail_input(error, "the plug-in's window was not recorded; is the disk full?");
    memcpy(&window, text, sizeof window);
    recording->window_s[0] = 1e-9 * (double)window.start_ns;
    recording->window_s[1] = 1e-9 * (double)window.end_ns;
    *ticks = (double)window.ticks;
    return true;
}

static bool read_profile(const Profiler *profiler, Pool *pool, Recording *recording, Sample *sample,
                         Error *error) {
    Pool scratch = {0};
    Tally tally = {.pool = &scratch};
    double ticks = 1;
    const bool ok = (!recording->has_window || read_window(&scratch, recording, &ticks, error)) &&
                    profiler->read(recording, &tally, error);
    const Profile profile = tally_finish(&tally);
    sample->profile = profile_copy(pool, &profile);
    pool_free(&scratch);
    /* Sampled counts stay whole, since their error follows from their number. */
    if (!metrics[profiler->metric].is_sampled)
        profile_scale(&sample->profile, 1 / ticks);
    metric_set_in_sample(profiler->metric, sample, round(profile_total(&sample->profile)));
    return ok;
}

static bool run_keeping_dumps(Lane *lane, Pool *pool, const Recording *recording, Point point, Sample *sample,
                              Error *error) {
    DumpKeeper keeper;
    if (lane->profiler != &callgrind_profiler)
        return run(lane, pool, recording, point, sample, error);
    if (!dumps_keep(&keeper, recording->folder, error))
        return false;
    const bool ok = run(lane, pool, recording, point, sample, error);
    if (!dumps_finish(&keeper) && ok && sample->status == SAMPLE_OK) {
        sample->status = SAMPLE_FAILED;
        sample->detail = "counts were lost at an exec; try again on a less busy machine";
    }
    return ok;
}

bool lane_sample(Lane *lane, Pool *pool, const Point *point, Sample *sample, Error *error) {
    const Profiler *profiler = lane->profiler;
    Recording recording = {.folder = lane->folder,
                           .has_window = lane->config.target.plugin.text && profiler->metric != METRIC_HEAP};
    Sample plain;
    if (!files_remove_tree(lane->folder, error) || !files_make_folders(lane->folder, error) ||
        !run_keeping_dumps(lane, pool, &recording, *point, &plain, error))
        return false;
    *sample = sample_blank(plain.status == SAMPLE_TIMEOUT ? SAMPLE_FAILED : plain.status);
    sample->probes = plain.probes;
    sample->hash = plain.hash;
    recording.programs = plain.files.programs;
    Error damage;
    if (plain.status != SAMPLE_OK) {
        const char *cause = profiler->explain ? profiler->explain(pool, &recording) : NULL;
        sample->detail = cause ? pool_format(pool, "%s; %s", cause, plain.detail)
                               : pool_format(pool, "under the profiler, %s", plain.detail);
    } else if (!read_profile(profiler, pool, &recording, sample, &damage)) {
        const char *detail = pool_format(pool, "cannot read the profile: %s", damage.message);
        *sample = sample_blank(SAMPLE_FAILED);
        sample->detail = text_printable(pool, detail, strlen(detail));
    }
    sample->files = plain.files;
    file_use_leave_out(&sample->files, lane->folder);
    if (profiler->metric != METRIC_HEAP || sample->status != SAMPLE_OK)
        return true;
    /* What the heap does not account for shows only against a run without the profiler. */
    if (!lane->target->sample(lane->target, pool, point, PLAIN_ATTEMPT, &plain, error))
        return false;
    sample->max_rss_bytes = plain.max_rss_bytes;
    return true;
}

void lane_close(Lane *lane) {
    if (lane->target)
        lane->target->close(lane->target);
    pool_free(&lane->pool);
}
