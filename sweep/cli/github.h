/* GitHub Actions reads a job's output for commands: a line that starts with ::, and ##[ anywhere. */
#ifndef SIMSWEEP_CLI_GITHUB_H
#define SIMSWEEP_CLI_GITHUB_H

#include <stdbool.h>
#include <stdio.h>

bool github_is_running(void);

/* Under GitHub Actions, makes stdout and stderr break up every command that is printed to them. JSON keeps
 * its meaning. Call it once, before anything is printed. */
void github_guard_streams(bool prints_json);

/* For commands that are meant: what lies behind the guard of stdout or stderr. */
FILE *github_unguarded(FILE *stream);

#endif
