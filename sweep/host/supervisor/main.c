/* sweep-supervisor: runs what the driver asks for, one target at a time. See host/launch.h. */
#include "host/supervisor/child.h"
#include "host/supervisor/deputy.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <unistd.h>

static bool receive_launch(Pool *pool, int driver, LaunchRequest *request, Launch *launch) {
    if (!launch_receive(driver, request, sizeof *request))
        return false;
    char *strings = pool_alloc(pool, request->string_bytes, 1);
    if (!launch_receive(driver, strings, request->string_bytes))
        return false;
    launch->request = request;
    for (size_t list = 0; list < LIST_COUNT; list++) {
        launch->lists[list] = pool_alloc(pool, request->counts[list] + 1, sizeof(char *));
        for (size_t i = 0; i < request->counts[list]; i++, strings += strlen(strings) + 1)
            launch->lists[list][i] = strings;
    }
    return true;
}

static bool serve_one(const Senses *senses) {
    /* Asleep in recv, it would also be woken each time the driver takes a result. */
    poll(&(struct pollfd){.fd = senses->driver, .events = POLLIN}, 1, -1);
    Pool pool = {0};
    LaunchRequest request;
    Launch launch;
    LaunchResult result;
    const char *files;
    const bool served = receive_launch(&pool, senses->driver, &request, &launch) &&
                        child_run(&pool, senses, &launch, &result, &files) &&
                        launch_send(senses->driver, &result, sizeof result) &&
                        launch_send(senses->driver, files, result.file_bytes);
    pool_free(&pool);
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
        prctl(PR_SET_CHILD_SUBREAPER, 1) != 0 || !deputy_start())
        return EXIT_FAILURE;
    while (serve_one(&senses))
        continue;
    return EXIT_SUCCESS;
}
