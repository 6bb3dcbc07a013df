#include "host/supervisor.h"

#include "host/capture.h"
#include "host/installed.h"
#include "host/interrupt.h"

#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* A roomy pipe, read in gulps, keeps a talkative target from blocking or from waking the driver for every
 * line, either of which would be timed. */
enum { PIPE_BYTES = 1 << 20, GULP_BYTES = 1 << 16, REST_BETWEEN_GULPS_MS = 1 };

bool supervisor_start(Pool *pool, Supervisor *supervisor, int shared_memory, Error *error) {
    const char *program = installed_private_file(pool, "sweep-supervisor", error);
    int sockets[2];
    int output[2];
    int errors[2];
    if (!program)
        return false;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0 || pipe2(output, O_CLOEXEC) != 0 ||
        pipe2(errors, O_CLOEXEC) != 0)
        return fail_broken(error, "cannot start %s: %s", program, strerror(errno));
    *supervisor = (Supervisor){.socket = sockets[0], .streams = {output[0], errors[0]}};
    for (size_t i = 0; i < COUNT_OF(supervisor->streams); i++) {
        fcntl(supervisor->streams[i], F_SETFL, O_NONBLOCK);
        fcntl(supervisor->streams[i], F_SETPIPE_SZ, PIPE_BYTES);
    }
    const int descriptors[] = {sockets[1], output[1], errors[1], shared_memory};
    const CaptureRequest request = {.arguments = (const char *[]){program, NULL}};
    const int failure =
        capture_spawn(pool, &request, descriptors, shared_memory < 0 ? 3 : 4, &supervisor->id);
    for (size_t i = 0; i < 3; i++)
        close(descriptors[i]);
    return !failure || fail_broken(error, "cannot start %s: %s", program, strerror(failure));
}

static Names whole_environment(Pool *pool, const Names *own) {
    const char **changes = pool_alloc(pool, own->count + 1, sizeof *changes);
    for (size_t i = 0; i < own->count; i++)
        changes[i] = own->items[i];
    Names whole = {.items = (const char **)capture_environment(pool, changes)};
    while (whole.items[whole.count])
        whole.count++;
    return whole;
}

static bool send_request(Pool *pool, const Supervisor *supervisor, const Program *program) {
    const Names lists[LIST_COUNT] = {[LIST_FOLDER] = {(const char *[]){program->folder}, 1},
                                     [LIST_ARGUMENTS] = program->arguments,
                                     [LIST_ENVIRONMENT] = whole_environment(pool, &program->environment),
                                     [LIST_VALUES] = program->values,
                                     [LIST_GUARDED] = program->guarded};
    LaunchRequest request = program->limits;
    if (*supervisor->obstacle)
        request.tracing = TRACE_NOTHING;
    Text message = {0};
    text_append_bytes(pool, &message, &request, sizeof request);
    for (size_t list = 0; list < LIST_COUNT; list++) {
        request.counts[list] = lists[list].count;
        for (size_t i = 0; i < lists[list].count; i++)
            text_append_bytes(pool, &message, lists[list].items[i], strlen(lists[list].items[i]) + 1);
    }
    request.string_bytes = message.length - sizeof request;
    memcpy(message.bytes, &request, sizeof request);
    return launch_send(supervisor->socket, message.bytes, message.length);
}

static bool receive_files(Pool *pool, const Supervisor *supervisor, size_t length, FileUse *files) {
    char *bytes = pool_alloc(pool, length + 1, 1);
    if (length > 0 && !launch_receive(supervisor->socket, bytes, length))
        return false;
    for (const char *entry = bytes; entry < bytes + length; entry += strlen(entry) + 1) {
        if (*entry == FILE_REFUSED)
            files->refused = entry + 1;
        else if (*entry == FILE_RUN)
            names_append(pool, &files->programs, entry + 1);
        else
            names_append(pool, *entry == FILE_READ ? &files->read : &files->written, entry + 1);
    }
    return true;
}

static bool receive_result(Pool *pool, Supervisor *supervisor, const Program *program, LaunchResult *result,
                           FileUse *files) {
    if (!launch_receive(supervisor->socket, result, sizeof *result))
        return false;
    if (result->end == LAUNCH_UNTRACEABLE)
        memcpy(supervisor->obstacle, result->obstacle, sizeof supervisor->obstacle);
    const char *obstacle = *supervisor->obstacle ? supervisor->obstacle : result->obstacle;
    *files = (FileUse){.is_seen = program->limits.tracing == TRACE_FILES && !*obstacle,
                       .obstacle = *obstacle ? text_printable(pool, obstacle, strlen(obstacle)) : NULL};
    return receive_files(pool, supervisor, result->file_bytes, files);
}

/* Gives how much was read. */
static size_t gulp(const Supervisor *supervisor, const Program *program, size_t stream) {
    char bytes[GULP_BYTES];
    const ssize_t length = read(supervisor->streams[stream], bytes, sizeof bytes);
    if (length <= 0)
        return 0;
    program->on_output(program->context, stream, bytes, (size_t)length);
    return (size_t)length;
}

/* Reads output until the supervisor has something to say. */
static void relay_output(const Supervisor *supervisor, const Program *program) {
    enum { SOCKET, INTERRUPT, FIRST_STREAM, EVENT_COUNT = FIRST_STREAM + 2 };
    struct pollfd events[EVENT_COUNT] = {{supervisor->socket, POLLIN, 0},
                                         {interrupt_descriptor(), POLLIN, 0},
                                         {supervisor->streams[0], POLLIN, 0},
                                         {supervisor->streams[1], POLLIN, 0}};
    while (!interrupt_signal()) {
        if (poll(events, EVENT_COUNT, -1) < 0)
            continue;
        size_t length = 0;
        for (size_t stream = 0; stream < 2; stream++)
            if (events[FIRST_STREAM + stream].revents)
                length += gulp(supervisor, program, stream);
        /* Every writer is gone before the supervisor speaks, so a quiet pipe is now empty for good. */
        if (events[SOCKET].revents && length == 0)
            return;
        if (length < GULP_BYTES / 2)
            poll(events, FIRST_STREAM, REST_BETWEEN_GULPS_MS);
    }
}

bool supervisor_run(Pool *pool, Supervisor *supervisor, const Program *program, LaunchResult *result,
                    FileUse *files, Error *error) {
    if (!interrupt_signal() && supervisor->id && send_request(pool, supervisor, program)) {
        relay_output(supervisor, program);
        if (!interrupt_signal() && receive_result(pool, supervisor, program, result, files))
            return true;
    }
    supervisor_stop(supervisor);
    return fail_broken(error,
                       interrupt_signal() ? "interrupted" : "the process that runs the target was killed");
}

void supervisor_stop(Supervisor *supervisor) {
    if (!supervisor->id)
        return;
    close(supervisor->socket);
    while (waitpid(supervisor->id, NULL, 0) < 0 && errno == EINTR)
        continue;
    close(supervisor->streams[0]);
    close(supervisor->streams[1]);
    supervisor->id = 0;
}
