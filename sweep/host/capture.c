#include "host/capture.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static bool is_changed(const char *entry, const char *const *changes) {
    const size_t length = strcspn(entry, "=");
    for (; changes && *changes; changes++)
        if (strcspn(*changes, "=") == length && strncmp(entry, *changes, length) == 0)
            return true;
    return false;
}

char **capture_environment(Pool *pool, const char *const *changes) {
    char **entries = NULL;
    size_t count = 0;
    for (char **entry = environ; *entry; entry++)
        if (!is_changed(*entry, changes))
            *POOL_APPEND(pool, entries, count) = *entry;
    for (; changes && *changes; changes++)
        if (strchr(*changes, '=') && !is_changed(*changes, changes + 1))
            *POOL_APPEND(pool, entries, count) = (char *)*changes;
    *POOL_APPEND(pool, entries, count) = NULL;
    return entries;
}

int capture_spawn(Pool *pool, const CaptureRequest *request, const int *descriptors, int count,
                  pid_t *child) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < count; i++)
        posix_spawn_file_actions_adddup2(&actions, descriptors[i], i);

    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSID);

    const int failure =
        posix_spawnp(child, request->arguments[0], &actions, &attributes, (char **)request->arguments,
                     capture_environment(pool, request->environment));
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return failure;
}

/* A program that stops reading has failed or finished, and its status says which. */
static void send_input(int descriptor, const char *bytes, size_t length) {
    const sighandler_t previous = signal(SIGPIPE, SIG_IGN);
    for (size_t sent = 0; sent < length;) {
        const ssize_t written = write(descriptor, bytes + sent, length - sent);
        if (written < 0 && errno != EINTR)
            break;
        sent += written > 0 ? (size_t)written : 0;
    }
    signal(SIGPIPE, previous);
    close(descriptor);
}

static char *take_contents(Pool *pool, int descriptor, size_t *length) {
    const off_t size = lseek(descriptor, 0, SEEK_END);
    char *bytes = pool_alloc(pool, size > 0 ? (size_t)size + 1 : 1, 1);
    const ssize_t got = size > 0 ? pread(descriptor, bytes, (size_t)size, 0) : 0;
    *length = got > 0 ? (size_t)got : 0;
    close(descriptor);
    return bytes;
}

bool capture_run(Pool *pool, const CaptureRequest *request, Capture *capture, Error *error) {
    const char *program = request->arguments[0];
    *capture = (Capture){0};
    int input[2];
    if (pipe2(input, O_CLOEXEC) != 0)
        return fail_broken(error, "cannot run %s: %s", program, strerror(errno));

    /* Output goes to memory files, which never fill, so writing the input cannot deadlock. */
    const int streams[3] = {input[0], memfd_create("stdout", MFD_CLOEXEC),
                            memfd_create("stderr", MFD_CLOEXEC)};
    pid_t child = 0;
    const int failure =
        streams[1] < 0 || streams[2] < 0 ? errno : capture_spawn(pool, request, streams, 3, &child);
    close(input[0]);
    send_input(input[1], request->input, request->input_length);
    int status = 0;
    while (!failure && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;

    size_t complaint_length;
    capture->output = take_contents(pool, streams[1], &capture->output_length);
    const char *complaint = take_contents(pool, streams[2], &complaint_length);
    capture->is_missing = failure == ENOENT;
    if (failure)
        return fail_broken(error, "cannot run %s: %s", program, strerror(failure));
    if (status == 0)
        return true;
    const char *printable = text_printable(pool, complaint, complaint_length);
    return fail_broken(error, "%s failed: %s", program, text_trim(pool, printable, strlen(printable)));
}
