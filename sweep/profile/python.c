/* Times each Python function with cProfile, in counts of 100 microseconds; or weighs it with tracemalloc. */
#include "profile/hooks.h"

/* Runs a recorder in every Python process: a module in profile/hooks/, as sitecustomize.py describes. */
static Wrapper python_wrap(Pool *pool, const Recording *recording, const char *recorder) {
    Wrapper wrapper = hooks_wrap(pool, recording);
    names_add(pool, &wrapper.prefixes, pool_format(pool, "PYTHONPATH=%s:", hooks_folder(pool)));
    names_add(pool, &wrapper.environment, pool_format(pool, "SIMSWEEP_RECORDER=%s", recorder));
    /* Python would otherwise leave the compiled hooks where they are installed. */
    names_add(pool, &wrapper.environment, "PYTHONDONTWRITEBYTECODE=1");
    return wrapper;
}

static bool python_read(const Recording *recording, Tally *tally, Error *error) {
    return hooks_read(recording, "PYTHONPATH", tally, error);
}

static Wrapper wrap(Pool *pool, const Recording *recording) {
    return python_wrap(pool, recording, "simsweep_time");
}

const Profiler python_profiler = {"python",
                                  METRIC_PROFILE_COUNT,
                                  .cost = 3,
                                  hooks_check,
                                  wrap,
                                  python_read,
                                  .runtime = {"Python", "@(python|pypy)*([0-9.])?([dt])", .has_jit = false}};

static Wrapper wrap_memory(Pool *pool, const Recording *recording) {
    return python_wrap(pool, recording, "simsweep_memory");
}

const Profiler tracemalloc_profiler = {"tracemalloc", METRIC_HEAP, .cost = 15,
                                       hooks_check,   wrap_memory, python_read};
