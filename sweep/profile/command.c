/* Any other profiler, through a command of the user's. */
#include "profile/profilers.h"

#include "base/files.h"

#include <string.h>
#include <unistd.h>

const char *command_profiler_file(Pool *pool, const Recording *recording) {
    return files_join(pool, recording->folder, "profile");
}

static bool read_profile(const Recording *recording, Tally *tally, Error *error) {
    const char *path = command_profiler_file(tally->pool, recording);
    char *text;
    size_t length;
    if (access(path, F_OK) != 0)
        return fail_input(error, "the command under [profile] wrote nothing to {profile}");
    if (!files_read(tally->pool, path, LARGEST_PROFILE_BYTES, &text, &length, error))
        return false;
    if (strlen(text) < length)
        return fail_input(error, "{profile} is not text; expected folded stacks or callgrind's format");
    return (callgrind_recognises(text) ? callgrind_read : folded_read)("{profile}", text, tally, error);
}

const Profiler command_profiler = {"command", METRIC_PROFILE_COUNT, .cost = 15, .read = read_profile};
