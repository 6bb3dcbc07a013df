/* heap_job WAY SITE...: holds that many bytes at each of up to four sites at once, and frees none.
 * A site is STYLE:BYTES, and its style is block, vector (which doubles) or small (many blocks).
 * WAY is plain, or child to have a forked child take the last site. */
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* So that a test that goes wrong cannot fill the machine. */
static const double most_bytes = 500e6;

enum { SMALL_BYTES = 48, FIRST_SITE = 2 };

static const void *volatile held;

static void fill(void *block, size_t bytes) {
    if (!block)
        exit(1);
    held = memset(block, 1, bytes);
}

/* NOLINTBEGIN(clang-analyzer-unix.Malloc) */
#define SITE(name)                                                                                           \
    __attribute__((noinline)) static void name(char style, size_t bytes) {                                   \
        held = #name; /* or the compiler would make the sites one */                                         \
        if (style == 'b')                                                                                    \
            fill(malloc(bytes + 1), bytes);                                                                  \
        for (size_t i = 0; style == 's' && i < bytes / SMALL_BYTES; i++)                                     \
            fill(malloc(SMALL_BYTES), SMALL_BYTES);                                                          \
        void *vector = NULL;                                                                                 \
        for (size_t room = 1; style == 'v' && room / 2 < bytes; room *= 2)                                   \
            fill(vector = realloc(vector, room), room < bytes ? room : bytes);                               \
    }

SITE(mesh)
SITE(agents)
SITE(history)
SITE(contacts)
/* NOLINTEND(clang-analyzer-unix.Malloc) */

int main(int count, char **arguments) {
    static void (*const sites[])(char, size_t) = {mesh, agents, history, contacts};
    if (count <= FIRST_SITE || count > FIRST_SITE + 4)
        return 2;
    for (int i = FIRST_SITE; i < count; i++) {
        const char *colon = strchr(arguments[i], ':');
        const double bytes = colon ? strtod(colon + 1, NULL) : -1;
        if (!(bytes >= 0 && bytes <= most_bytes))
            return 2;
        if (i + 1 == count && strcmp(arguments[1], "child") == 0 && fork() != 0)
            return wait(NULL) < 0;
        sites[i - FIRST_SITE](*arguments[i], (size_t)bytes);
    }
    return 0;
}
