#include "cli/commands.h"
#include "world/words.h"

#include <stdio.h>
#include <string.h>

enum { HELP_COLUMN = 22, LAST_COLUMN = 79 };

static void print_flag(unsigned flag, const char *text) {
    const FlagEntry entry = flag_entry(flag);
    int column = printf("  %s --%s%s%s", flag == FLAG_HELP ? "-h," : "   ", entry.name,
                        entry.argument ? "=" : "", entry.argument ? entry.argument : "");
    column += printf("%*s", HELP_COLUMN - column, "");
    while (*text) {
        const int length = (int)strcspn(text, " ");
        if (column + 1 + length > LAST_COLUMN)
            column = printf("\n%*s", HELP_COLUMN, "") - 1;
        column += printf(" %.*s", length, text);
        text += length + (text[length] == ' ');
    }
    putchar('\n');
}

static void print_parameter(Parameter which) {
    const simsweep_parameter *parameter = &parameter_table[which];
    const Parameters defaults = parameters_default();
    char choices[128], initial[PARAMETER_TEXT_SIZE], text[256];
    if (parameter->words)
        words_list(parameter->words, choices, sizeof choices);
    else
        snprintf(choices, sizeof choices, "%.16g to %.16g", parameter->minimum, parameter->maximum);
    snprintf(text, sizeof text, "%s: %s (default: %s)", parameter->help, choices,
             parameters_format(&defaults, which, initial));
    print_flag(which, text);
}

void command_help(void) {
    puts("Usage: ecosim run [OPTION]...\n"
         "  or:  ecosim replay [OPTION]... FILE\n"
         "  or:  ecosim check [OPTION]...\n"
         "Simulate foragers that move, eat, split and starve on a torus.\n"
         "\n"
         "Commands:\n"
         "  run     run the ecosystem, and print the hash of its last state\n"
         "  replay  run a recording again, and name the first tick that differs\n"
         "  check   test generated scenarios under every check and search\n"
         "\n"
         "Parameters:");
    for (Parameter which = 0; which < PARAMETER_COUNT; which++)
        print_parameter(which);
    puts("\nA number may be hexadecimal (0xCAFE), or end in k, M or G (powers of 1000).\n\nOptions:");
    for (unsigned flag = PARAMETER_COUNT; flag < FLAG_COUNT; flag++)
        print_flag(flag, flag_entry(flag).help);
    puts("\n"
         "Exit status:\n"
         "  0  every property held\n"
         "  1  a property was violated\n"
         "  2  bad usage, or a damaged recording\n"
         "  3  the run broke, or its results could not be written\n"
         "\n"
         "Examples:\n"
         "  ecosim run --foragers 400k --targets 600k --search adaptive\n"
         "  ecosim run --test --seed 0xCAFE --ticks 1000 --csv population.csv\n"
         "  ecosim run --ticks 100 --input 20:drop=500@10,10 --record drop.rec\n"
         "  ecosim replay drop.rec --threads 2\n"
         "  ecosim check --flip");
}
