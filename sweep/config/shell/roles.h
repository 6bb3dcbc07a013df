/* Which commands of a script may be the simulator. Any may, unless it is a well-known tool of scripts. */
#ifndef SIMSWEEP_CONFIG_SHELL_ROLES_H
#define SIMSWEEP_CONFIG_SHELL_ROLES_H

#include "config/shell/syntax.h"

typedef enum {
    ROLE_WORK,    /* any failure spoils the run */
    ROLE_TOOL,    /* may fail where the script tests for that, and may be cut off by a pipe's reader */
    ROLE_ANSWER,  /* a tool whose failure is an everyday answer, such as "no match" or "exists already" */
    ROLE_LEAVING, /* exit or exec, which the shell does not come back from */
    ROLE_IN_SHELL /* a compound command, function or sourced file */
} ShellRole;

ShellRole shell_role(const ShellScript *script, const ShellCommand *command);

/* The command's word, or "" if it has fewer. */
const char *shell_word(const ShellCommand *command, size_t index);

/* Whether the word that follows these is the script of an `sh -c`. */
bool shell_script_follows(const Names *words);

/* Why a crash within this command could not be seen, and what to write instead; or NULL. */
const char *shell_blind_spot(const ShellCommand *command, const char *typed, bool is_alone);

#endif
