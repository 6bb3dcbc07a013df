/* The help command, with the manual page, docs/reference.md and bash completion, from the same tables as
 * --help. */
#include "cli/commands.h"

#include "cli/help.h"

#include <ctype.h>

typedef struct {
    void (*heading)(FILE *out, int level, const char *text);
    void (*paragraph)(FILE *out, const char *text);
    void (*code)(FILE *out, const Names *lines);
    void (*list)(FILE *out, const HelpList *list);
} Markup;

static void roff_line(FILE *out, const char *request, const char *text) {
    fprintf(out, "%s\\&", request);
    for (; *text; text++)
        fputs(*text == '-' ? "\\-" : (*text == '\\' ? "\\e" : (char[]){*text, '\0'}), out);
    fputc('\n', out);
}

static void roff_heading(FILE *out, int level, const char *text) {
    fputs(level == 1 ? ".SH " : ".SS ", out);
    for (; *text; text++)
        fputc(level == 1 ? toupper((unsigned char)*text) : *text, out);
    fputc('\n', out);
}

static void roff_paragraph(FILE *out, const char *text) {
    roff_line(out, ".PP\n", text);
}

static void roff_code(FILE *out, const Names *lines) {
    fputs(".PP\n.EX\n", out);
    for (size_t i = 0; i < lines->count; i++)
        roff_line(out, "", lines->items[i]);
    fputs(".EE\n", out);
}

static void roff_list(FILE *out, const HelpList *list) {
    for (size_t i = 0; i < list->count; i++) {
        roff_line(out, ".TP\n.B ", list->items[i].term);
        roff_line(out, "", list->items[i].meaning);
    }
}

static void markdown_heading(FILE *out, int level, const char *text) {
    fprintf(out, "\n%s %s\n", level == 1 ? "##" : "###", text);
}

static void markdown_paragraph(FILE *out, const char *text) {
    fprintf(out, "\n%s\n", text);
}

static void markdown_code(FILE *out, const Names *lines) {
    fputs("\n```sh\n", out);
    for (size_t i = 0; i < lines->count; i++)
        fprintf(out, "%s\n", lines->items[i]);
    fputs("```\n", out);
}

static void markdown_list(FILE *out, const HelpList *list) {
    fputs("\n| name | meaning |\n|---|---|\n", out);
    for (size_t i = 0; i < list->count; i++)
        fprintf(out, "| `%s` | %s |\n", list->items[i].term, list->items[i].meaning);
}

static void write_commands(Pool *pool, FILE *out, const Markup *markup) {
    Names forms = {0};
    Names examples = {0};
    FOR_EACH (const CommandSpec, spec, command_specs, COMMAND_COUNT) {
        if (!spec->summary)
            continue;
        for (size_t i = 0; i < COUNT_OF(spec->usage) && spec->usage[i]; i++)
            names_add(pool, &forms,
                      pool_format(pool, "simsweep %s [OPTION]... %s", spec->name, spec->usage[i]));
        for (size_t i = 0; spec->examples[i]; i++)
            names_add(pool, &examples, spec->examples[i]);
    }
    markup->heading(out, 1, "Commands");
    const HelpList commands = help_commands(pool);
    markup->list(out, &commands);
    markup->code(out, &forms);
    markup->paragraph(out, "For example:");
    markup->code(out, &examples);
}

static void write_reference(Pool *pool, FILE *out, const Markup *markup) {
    write_commands(pool, out, markup);
    markup->heading(out, 1, "Options");
    markup->paragraph(out, "The commands that take an option are in brackets.");
    const HelpList options = help_options(pool);
    markup->list(out, &options);
    markup->heading(out, 1, "Config keys");
    const Names sections = help_sections(pool);
    for (size_t i = 0; i < sections.count; i++) {
        markup->heading(out, 2, pool_format(pool, "[%s]", sections.items[i]));
        const HelpList keys = help_keys(pool, sections.items[i]);
        markup->list(out, &keys);
    }
    markup->heading(out, 1, "Exit status");
    const HelpList statuses = help_statuses(pool);
    markup->list(out, &statuses);
}

static void write_completion(FILE *out) {
    fputs("# bash completion for simsweep\n_simsweep() {\n    local word=${COMP_WORDS[COMP_CWORD]} choices=\n"
          "    if ((COMP_CWORD == 1)); then\n        choices='--help --version",
          out);
    for (CommandId command = 0; command < COMMAND_COUNT; command++)
        if (command_specs[command].summary)
            fprintf(out, " %s", command_specs[command].name);
    fputs("'\n    elif [[ $word == -* ]]; then\n        case ${COMP_WORDS[1]} in\n", out);
    for (CommandId command = 0; command < COMMAND_COUNT; command++) {
        fprintf(out, "        %s) choices='", command_specs[command].name);
        for (OptionId option = 0; option < OPTION_COUNT; option++)
            if (option_applies(option, command))
                fprintf(out, " --%s", option_specs[option].name);
        fputs("' ;;\n", out);
    }
    fputs("        esac\n    elif [[ ${COMP_WORDS[1]} == demo && $COMP_CWORD == 2 ]]; then\n"
          "        choices=$(\"$1\" demo | awk '/^  [a-z]/ {print $1}')\n    fi\n"
          "    mapfile -t COMPREPLY < <(compgen -W \"$choices\" -- \"$word\")\n}\n"
          "complete -o default -F _simsweep simsweep\n",
          out);
}

static bool print_reference(Pool *pool, FILE *out, const char *format, Error *error) {
    if (text_equal(format, "man")) {
        fputs(".TH SIMSWEEP 1 \"\" \"simsweep " SIMSWEEP_VERSION
              "\" \"User Commands\"\n.SH NAME\nsimsweep \\- " HELP_TAGLINE
              "\n.SH SYNOPSIS\n.B simsweep\n.IR COMMAND \" [\" OPTION ]...\n",
              out);
        write_reference(pool, out, &(Markup){roff_heading, roff_paragraph, roff_code, roff_list});
        fputs(".SH SEE ALSO\n.BR ecosim (1),\nand the pages in share/doc/simsweep.\n", out);
    } else if (text_equal(format, "markdown")) {
        fputs("# Reference\n\nEvery command, option and config key. `make docs` writes this page from the "
              "tables behind "
              "`--help`.\n",
              out);
        write_reference(pool, out,
                        &(Markup){markdown_heading, markdown_paragraph, markdown_code, markdown_list});
    } else if (text_equal(format, "bash")) {
        write_completion(out);
    } else {
        return fail_input(error, "--format: found '%.80s', expected man, markdown or bash", format);
    }
    return true;
}

ExitStatus command_help(Pool *pool, const Options *options, Error *error) {
    CommandId command;
    if (options->values[OPTION_FORMAT])
        print_reference(pool, stdout, options->values[OPTION_FORMAT], error);
    else if (options->operands.count == 0)
        help_overview(stdout);
    else if (text_equal(options->operands.items[0], "config"))
        help_config(pool, stdout);
    else if (options_find_command(pool, options->operands.items[0], &command, error))
        help_command(pool, stdout, command);
    return error->status;
}
