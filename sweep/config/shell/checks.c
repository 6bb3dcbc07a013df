#include "config/shell/checks.h"

#include "config/shell/roles.h"
#include "config/template.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST_NESTING = 8, MOST_COMMANDS = 10000 };

/* Its arguments are the part's number, its status, and up to two statuses that are no failure. */
#define DEFINE_CHECK                                                                                         \
    "simsweep_check() { [ $2 = 0 -o $2 = ${3:-0} -o $2 = ${4:-0} ] || "                                      \
    "echo " SHELL_FAILURE_START "$1 ended with status $2 >&%c; return $2; }; "

/* What a shell reports of a writer whose pipe has lost its reader. */
#define OR_CUT_OFF " 141"

typedef struct {
    size_t offset;
    ptrdiff_t rank; /* among those at one offset: what opens later goes first, and what closes later last */
    const char *text;
} Insertion;

typedef struct {
    Pool *pool;
    CheckedScript *result;
    char descriptor; /* that keeps the original stderr */
    const char *text;
    size_t depth;
    unsigned context; /* that all its commands are in */
    bool is_script;
    bool is_in_script;  /* a shell around it has opened the descriptor */
    bool is_backquoted; /* and so is run by the shell around it */
    ShellScript script;
    Insertion *insertions;
    size_t count;
} Checker;

static void check_script(Checker *checker);

static void insert(Checker *checker, size_t offset, bool opens, const char *text) {
    const ptrdiff_t rank = (ptrdiff_t)checker->count + 1;
    *POOL_APPEND(checker->pool, checker->insertions, checker->count) =
        (Insertion){offset, opens ? -rank : rank, text};
}

static int by_place(const void *left, const void *right) {
    const Insertion *a = left, *b = right;
    return a->offset != b->offset ? (a->offset > b->offset) - (a->offset < b->offset)
                                  : (a->rank > b->rank) - (a->rank < b->rank);
}

static const char *typed(const Checker *checker, const ShellCommand *command) {
    char *copy = pool_copy_n(checker->pool, checker->text + command->start, command->end - command->start);
    for (char *at = copy; (at = strchr(at, SHELL_EXPANSION));)
        *at = '$';
    return copy;
}

static void refuse(Checker *checker, const char *text, const char *rewrite) {
    if (!checker->result->refusal)
        checker->result->refusal = pool_format(checker->pool, "a crash in '%.80s' could not be seen; %s",
                                               text_printable(checker->pool, text, strlen(text)), rewrite);
}

/* Writes: opening, the command, joint, the check, closing. */
static void surround(Checker *checker, const ShellCommand *command, const char *opening, const char *joint,
                     const char *allowed, const char *closing) {
    Pool *pool = checker->pool;
    Names *parts = &checker->result->parts;
    insert(checker, command->start, true, opening);
    insert(checker, command->end, false,
           pool_format(pool, "%s simsweep_check %zu $?%s; %s", joint, parts->count, allowed, closing));
    *POOL_APPEND(pool, parts->items, parts->count) = typed(checker, command);
}

static const char *escaped(Pool *pool, const char *text, char quote) {
    const char *special = quote == '"' ? "$`\\\"" : (quote == '`' ? "$`\\" : "");
    Text result = {0};
    text_append(pool, &result, quote ? "" : "'");
    for (; *text; text++) {
        text_append(pool, &result, strchr(special, *text) ? "\\" : "");
        text_append(pool, &result, *text == '\'' && !*special ? "'\\''" : (char[]){*text, '\0'});
    }
    text_append(pool, &result, quote ? "" : "'");
    return text_string(&result);
}

static bool is_one_command(const Checker *checker) {
    const ShellScript *script = &checker->script;
    return !checker->is_backquoted && script->count == 1 &&
           !(script->commands->context & ~(unsigned)SHELL_REDIRECTED);
}

/* NOLINTBEGIN(misc-no-recursion): DEEPEST_NESTING bounds the depth */

static void check_nested(Checker *checker, const ShellWord *word, bool is_backquoted) {
    Checker nested = {.pool = checker->pool,
                      .result = checker->result,
                      .descriptor = checker->descriptor,
                      .text = text_string(&word->text),
                      .depth = checker->depth + 1,
                      .context = is_backquoted ? SHELL_FORKED | SHELL_SUBSTITUTED : 0,
                      .is_script = true,
                      .is_in_script = checker->is_script,
                      .is_backquoted = is_backquoted};
    check_script(&nested);
    for (size_t i = 0; i < nested.count; i++) {
        const ShellPlace place = word->places[nested.insertions[i].offset];
        insert(checker, place.offset, false, escaped(checker->pool, nested.insertions[i].text, place.quote));
    }
}

static void check_words(Checker *checker, const ShellCommand *command) {
    const char *blind_spot = shell_blind_spot(command, typed(checker, command), is_one_command(checker));
    if (blind_spot)
        refuse(checker, typed(checker, command), blind_spot);
    Names before = {0};
    for (size_t i = 0; i < command->word_count; i++) {
        const char *word = shell_word(command, i);
        if (*word != '-' && shell_script_follows(&before)) {
            if (text_equal(word, (char[]){SHELL_EXPANSION, '\0'}))
                refuse(checker, typed(checker, command), "write its commands out, and not in a variable");
            check_nested(checker, &command->words[i], false);
        }
        *POOL_APPEND(checker->pool, before.items, before.count) = word;
    }
}

/* Whether the command is the test in `sim || [ $? = 10 ]`, which then answers for the one before it. */
static bool judges_previous(const Checker *checker, size_t index) {
    if (index == 0 || index >= checker->script.count)
        return false;
    const ShellCommand *test = &checker->script.commands[index];
    const char *name = shell_word(test, 0);
    if ((!text_equal(name, "[") && !text_equal(name, "test")) || test[-1].end > test->start ||
        !strstr(typed(checker, test), "$?"))
        return false;
    const char *joint = text_trim(checker->pool, checker->text + test[-1].end, test->start - test[-1].end);
    return text_equal(joint, "||") || (text_equal(joint, ";") && !(test->context & SHELL_TESTED));
}

/* What it holds is checked one by one, but a redirection may keep all of that from running, and a pipe's
 * reader may end the subshell half way. A || after it would switch off `set -e` within it. */
static void check_in_shell(Checker *checker, const ShellCommand *command) {
    const ShellScript *script = &checker->script;
    bool has_work = !command->is_compound;
    bool may_say_no = has_work || command->first_inner == (size_t)(command - script->commands);
    for (const ShellCommand *inner = script->commands + command->first_inner; inner < command; inner++) {
        const ShellRole role = shell_role(script, inner);
        has_work |= role != ROLE_TOOL && role != ROLE_ANSWER && !inner->is_compound;
        may_say_no |= (inner->context & SHELL_TESTED) || role == ROLE_ANSWER || inner->is_compound;
    }
    const bool is_own = command->is_compound || names_have(&script->functions, shell_word(command, 0));
    const char *allowed =
        pool_format(checker->pool, "%s%s", is_own && may_say_no ? " 1" : "", has_work ? "" : OR_CUT_OFF);
    if (command->context & SHELL_PIPED)
        surround(checker, command, "{ ( ", " );", allowed, "}");
    else if (!is_own || (command->context & SHELL_REDIRECTED))
        surround(checker, command, "{ ", ";", allowed, "}");
}

static void check_command(Checker *checker, size_t index) {
    const ShellCommand *command = &checker->script.commands[index];
    const unsigned context = command->context | checker->context;
    const ShellRole role = shell_role(&checker->script, command);
    if (judges_previous(checker, index + 1))
        return;
    const bool is_excused =
        !judges_previous(checker, index) &&
        ((context & SHELL_TESTED) ||
         (role == ROLE_ANSWER && (!(context & SHELL_PIPED) || (context & SHELL_SUBSTITUTED))));
    if (role == ROLE_IN_SHELL)
        check_in_shell(checker, command);
    else if (role == ROLE_WORK)
        surround(checker, command, "{ ", " ||", "", "}");
    else if (role == ROLE_LEAVING && (context & SHELL_FORKED))
        surround(checker, command, "{ ( ", " ) ||", "", "exit; }");
    else if (role != ROLE_LEAVING && !is_excused)
        surround(checker, command, "{ ", " ||", OR_CUT_OFF, "}");
}

static bool has_placeholder(const Checker *checker, const ShellCommand *command) {
    Names names = {0};
    template_add_names(checker->pool, typed(checker, command), &names);
    return names.count > names_have(&names, "here");
}

static bool kills_jobs(const Checker *checker, const ShellCommand *command) {
    const char *name = shell_word(command, 0);
    const char *text = typed(checker, command);
    return (text_equal(name, "trap") || strstr(name, "kill")) && strstr(text, "kill") &&
           shell_role(&checker->script, command) == ROLE_ANSWER && !strstr(text, "kill -0") &&
           !strstr(text, "$$");
}

/* A background job that the script kills is a helper, such as a server, if the scale goes to other work. It
 * is left as typed, so that $! is its own process. */
static void check_commands(Checker *checker) {
    const ShellScript *script = &checker->script;
    bool kills = false, works_in_front = false;
    for (size_t i = 0; i < script->count; i++) {
        const ShellCommand *command = &script->commands[i];
        kills |= kills_jobs(checker, command);
        works_in_front |= !(command->context & SHELL_BACKGROUND) &&
                          shell_role(script, command) == ROLE_WORK && has_placeholder(checker, command);
    }
    for (size_t i = 0; i < script->count; i++) {
        const ShellCommand *command = &script->commands[i];
        if (!kills || !(command->context & SHELL_BACKGROUND))
            check_command(checker, i);
        else if (shell_role(script, command) == ROLE_WORK &&
                 (!works_in_front || has_placeholder(checker, command)))
            refuse(checker, typed(checker, command),
                   "the script kills what it runs in the background, so run the simulator in the foreground, "
                   "and give placeholders to it alone");
    }
}

/* Beyond a launcher that closes the descriptor, as mpirun does, a shell falls back on its own stderr. */
static const char *prologue(const Checker *checker) {
    const char descriptor = checker->descriptor;
    return pool_format(
        checker->pool, "%sexec %c>&2; " DEFINE_CHECK,
        checker->is_in_script ? pool_format(checker->pool, "true 2>/dev/null >&%c || ", descriptor) : "",
        descriptor, descriptor);
}

static void check_script(Checker *checker) {
    checker->script = shell_parse(checker->pool, checker->text);
    const ShellScript *script = &checker->script;
    if (script->stuck_at != NOT_FOUND || checker->depth > DEEPEST_NESTING || script->count > MOST_COMMANDS) {
        refuse(
            checker, checker->text,
            "its shell syntax is wrong, or too intricate to follow; correct it, or move it to a script that "
            "starts with 'set -e'");
        return;
    }
    for (size_t i = 0; i < script->backquoted_count; i++)
        check_nested(checker, &script->backquoted[i], true);
    for (size_t i = 0; i < script->count; i++)
        check_words(checker, &script->commands[i]);
    if (checker->is_script && !is_one_command(checker))
        check_commands(checker);
    if (checker->count == 0)
        return;
    if (checker->is_script && !checker->is_backquoted)
        insert(checker, 0, true, prologue(checker));
    qsort(checker->insertions, checker->count, sizeof *checker->insertions, by_place);
}

/* NOLINTEND(misc-no-recursion) */

/* sh has only these, and the script may have its own use for some, as with `9> lock`. */
static char free_descriptor(const char *text) {
    char digit = '9';
    while (digit > '4' &&
           (strstr(text, (char[]){digit, '>', '\0'}) || strstr(text, (char[]){digit, '<', '\0'})))
        digit--;
    return digit;
}

CheckedScript shell_add_checks(Pool *pool, const char *text, bool is_script) {
    CheckedScript result = {0};
    Checker checker = {pool, &result, free_descriptor(text), text, .is_script = is_script};
    check_script(&checker);
    Text checked = {0};
    size_t copied = 0;
    for (size_t i = 0; i < checker.count; copied = checker.insertions[i++].offset) {
        text_append_bytes(pool, &checked, text + copied, checker.insertions[i].offset - copied);
        text_append(pool, &checked, checker.insertions[i].text);
    }
    text_append(pool, &checked, text + copied);
    result.text = text_string(&checked);
    return result;
}
