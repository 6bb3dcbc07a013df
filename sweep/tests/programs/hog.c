/* hog HOW CHILDREN MEGABYTES: each child holds that much for a while. HOW is where its pages come from:
 * "own", "inherited" from the parent, inherited and then "copied" by writing, or "shared" memory. */
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int count, char **arguments) {
    if (count != 4)
        return EXIT_FAILURE;
    const char *how = arguments[1];
    const size_t bytes = strtoul(arguments[3], NULL, 10) * 1000000;
    const int sharing = strcmp(how, "shared") == 0 ? MAP_SHARED : MAP_PRIVATE;
    char *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS, -1, 0);
    int filling[2];
    if (memory == MAP_FAILED || pipe(filling) != 0)
        return EXIT_FAILURE;
    if (strcmp(how, "own") != 0)
        memset(memory, 1, bytes);
    for (long child = strtol(arguments[2], NULL, 10); child > 0; child--) {
        if (fork() != 0)
            continue;
        if (strcmp(how, "inherited") != 0)
            memset(memory, 2, bytes);
        /* The pipe ends once every child is full, so they overlap however busy the machine is. */
        close(filling[1]);
        const bool are_all_full = read(filling[0], &(char){0}, 1) == 0;
        sleep(1);
        return are_all_full ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    close(filling[1]);
    while (wait(NULL) > 0)
        continue;
    return EXIT_SUCCESS;
}
