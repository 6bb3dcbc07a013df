/* Samples the time that a job spends outside the kernel. It needs no hardware counters. */
#include "profile/profilers.h"

#include "base/files.h"
#include "host/capture.h"

/* 4,000 samples a second. Stacks are unwound from a copy, since libraries keep no frame pointers. */
static const char options[] = "perf record -q -N -B --no-bpf-event -e cpu-clock:u -c 250000 -k monotonic "
                              "--user-callchains --call-graph dwarf,4096 -o";

/* perf would otherwise ask a server for symbols. */
static const char *const offline[] = {"DEBUGINFOD_URLS", NULL};

static Names record_words(Pool *pool, const char *file) {
    Names words = text_split(pool, options, ' ');
    names_append(pool, &words, file);
    names_append(pool, &words, "--");
    return words;
}

static bool run(Pool *pool, Names words, Capture *capture, Error *error) {
    *POOL_APPEND(pool, words.items, words.count) = NULL;
    return capture_run(pool, &(CaptureRequest){.arguments = words.items, .environment = offline}, capture,
                       error);
}

static bool check(Pool *pool, Error *error) {
    Names words = record_words(pool, "-");
    names_append(pool, &words, "true");
    Capture capture;
    if (run(pool, words, &capture, error))
        return true;
    if (capture.is_missing)
        return fail_broken(error,
                           "perf is not on the PATH; install it, as with 'sudo apt install linux-perf'");
    error_prefix(error,
                 "perf may not sample here. Allow it with 'sudo sysctl kernel.perf_event_paranoid=2', "
                 "and in Docker with --cap-add PERFMON; or use callgrind, which needs no privilege.\n");
    return false;
}

static Wrapper wrap(Pool *pool, const Recording *recording) {
    return (Wrapper){.arguments = record_words(pool, files_join(pool, recording->folder, "perf.data"))};
}

static bool read_samples(const Recording *recording, Tally *tally, Error *error) {
    Pool *pool = tally->pool;
    Names words = text_split(pool, "perf script -F ip,sym,dso --no-inline --max-stack 32 -i", ' ');
    names_append(pool, &words, files_join(pool, recording->folder, "perf.data"));
    if (recording->has_window)
        names_append(pool, &words,
                     pool_format(pool, "--time=%.9f,%.9f", recording->window_s[0], recording->window_s[1]));
    Capture capture;
    return run(pool, words, &capture, error) && perf_script_read("perf script", capture.output, tally, error);
}

const Profiler perf_profiler = {"perf", METRIC_PROFILE_COUNT, .cost = 15, check, wrap, read_samples, NULL};
