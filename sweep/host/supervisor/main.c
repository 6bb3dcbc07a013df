/* sweep-supervisor: runs what the driver asks for, one target at a time. See host/launch.h. */
#include "host/supervisor/child.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <unistd.h>

static char *point_at_strings(char *strings, size_t count, char **pointers) {
    for (size_t i = 0; i < count; i++, strings += strlen(strings) + 1)
        pointers[i] = strings;
    return strings;
}

static bool serve_one(const Senses *senses) {
    /* Asleep in recv, it would also be woken each time the driver takes a result. */
    poll(&(struct pollfd){.fd = senses->driver, .events = POLLIN}, 1, -1);
    LaunchRequest request;
    if (!launch_receive(senses->driver, &request, sizeof request))
        return false;
    char *strings = malloc(request.string_bytes);
    char **pointers = calloc(request.argument_count + request.environment_count + 2, sizeof *pointers);
    bool served = strings && pointers && launch_receive(senses->driver, strings, request.string_bytes);
    if (served) {
        const Launch launch = {&request, strings, pointers, pointers + request.argument_count + 1};
        char *rest =
            point_at_strings(strings + strlen(strings) + 1, request.argument_count, launch.arguments);
        point_at_strings(rest, request.environment_count, launch.environment);
        char **own_environment = environ;
        LaunchResult result;
        served = child_run(senses, &launch, &result) && launch_send(senses->driver, &result, sizeof result);
        environ = own_environment;
    }
    free(pointers);
    free(strings);
    return served;
}

int main(void) {
    sigset_t signals;
    sigemptyset(&signals);
    const int watched[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof watched / sizeof *watched; i++)
        sigaddset(&signals, watched[i]);
    sigprocmask(SIG_BLOCK, &signals, NULL);

    const Senses senses = {.driver = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, SHARED_MEMORY_DESCRIPTOR + 1),
                           .signals = signalfd(-1, &signals, SFD_CLOEXEC),
                           .own_times = open("/proc/thread-self/schedstat", O_RDONLY | O_CLOEXEC)};
    const int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    if (senses.driver < 0 || senses.signals < 0 || dup2(nothing, STDIN_FILENO) < 0 ||
        prctl(PR_SET_CHILD_SUBREAPER, 1) != 0)
        return EXIT_FAILURE;
    while (serve_one(&senses))
        continue;
    return EXIT_SUCCESS;
}
