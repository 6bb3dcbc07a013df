#include "config/shell/roles.h"

#include <string.h>

static const char tools[] =
    "[ test cd pushd popd echo printf yes seq cat zcat head tail tee tr cut sed base64 "
    "ls stat cp mv ln touch chmod";
static const char answers[] =
    ": true set unset shift export local readonly declare alias shopt trap ulimit umask "
    "break continue return wait read getopts let expr type which hash grep egrep "
    "fgrep pgrep kill pkill killall mkdir rmdir rm";

static bool is_among(const char *word, const char *list) {
    for (size_t length; *list; list += length + (list[length] == ' ')) {
        length = strcspn(list, " ");
        if (text_after(list, word) == list + length)
            return true;
    }
    return false;
}

const char *shell_word(const ShellCommand *command, size_t index) {
    return index < command->word_count ? text_string(&command->words[index].text) : "";
}

static const char *program_of(const ShellCommand *command) {
    const char *name = shell_word(command, 0);
    return text_after(name, "/bin/") || text_after(name, "/usr/bin/") ? basename(name) : name;
}

/* Given a placeholder, one of these may be what is measured. */
static bool is_plain_filter(const ShellCommand *command) {
    bool is_plain = is_among(program_of(command), "sort uniq tac rev nl paste jq dd od");
    for (size_t i = 1; is_plain && i < command->word_count; i++)
        is_plain = !strchr(shell_word(command, i), '{');
    return is_plain && (command->context & SHELL_PIPED);
}

ShellRole shell_role(const ShellScript *script, const ShellCommand *command) {
    const char *name = program_of(command);
    if (command->is_compound || names_have(&script->functions, name) || is_among(name, ". source eval"))
        return ROLE_IN_SHELL;
    if (is_among(name, "exit exec"))
        return command->word_count > 1 ? ROLE_LEAVING : ROLE_ANSWER;
    if (command->word_count == 0 || is_among(name, answers) ||
        (text_equal(name, "command") && is_among(shell_word(command, 1), "-v -V")))
        return ROLE_ANSWER;
    const bool only_compares =
        is_among(name, "cmp diff") || (text_equal(name, "false") && command->word_count == 1);
    return is_among(name, tools) || only_compares || is_plain_filter(command) ? ROLE_TOOL : ROLE_WORK;
}

static bool shell_is_shell(const char *program) {
    return is_among(basename(program), "sh bash dash ash ksh zsh");
}

static bool is_option(const char *word) {
    return *word == '-' || *word == '+';
}

static bool has_letter(const char *word, char letter) {
    return is_option(word) && word[1] != '-' && strchr(word, letter);
}

bool shell_script_follows(const Names *words) {
    bool has_c = false;
    for (size_t i = words->count; i-- > 0;) {
        const char *word = words->items[i];
        const bool is_named_option =
            i > 0 && (has_letter(words->items[i - 1], 'o') || has_letter(words->items[i - 1], 'O'));
        if (has_c && shell_is_shell(word))
            return true;
        if (!is_option(word) && !is_named_option)
            return false;
        has_c |= has_letter(word, 'c');
    }
    return false;
}

static bool has_only_options(const ShellCommand *command) {
    for (size_t i = 1; i < command->word_count; i++)
        if (!is_option(shell_word(command, i)))
            return false;
    return true;
}

/* Tools such as conda print a script that sets up the environment. */
static bool evaluates_output(const ShellCommand *command, const char *typed) {
    return command->word_count == 2 && command->words[1].text.length == 1 &&
           (strstr(typed, "$(") || strchr(typed, '`'));
}

const char *shell_blind_spot(const ShellCommand *command, const char *typed, bool is_alone) {
    const char *name = shell_word(command, 0);
    if (text_equal(name, "eval") && strpbrk(typed, ";&|$`\n") && !evaluates_output(command, typed))
        return "write its commands out, without eval";
    if (shell_is_shell(name) && has_only_options(command))
        return "give the shell its commands as sh -c '...', and not on its input";
    /* setsid forks if it leads its process group. */
    const bool forks = is_alone || is_among(shell_word(command, 1), "-f --fork");
    if (text_equal(name, "setsid") && forks && !is_among(shell_word(command, 1), "-w --wait"))
        return "write setsid -w, which waits for its program";
    if (text_equal(name, "coproc"))
        return "start it with & instead";
    return NULL;
}
