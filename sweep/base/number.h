/* Numbers as programs and spreadsheets write them: 1.5e-3, 0,5, 1,234.5, 1.234,5 and 1 000. */
#ifndef SIMSWEEP_BASE_NUMBER_H
#define SIMSWEEP_BASE_NUMBER_H

#include <stdbool.h>

/* How to read 1.234 and 1,234, the only shape that does not show its own decimal mark. */
typedef enum {
    DECIMAL_UNKNOWN,
    DECIMAL_POINT,
    DECIMAL_COMMA,
    DECIMAL_EITHER,          /* digits are never grouped, so any mark is the decimal one */
    DECIMAL_POINT_IF_PRESENT /* 1.234 is a fraction, but 1,234 is in doubt */
} DecimalMark;

typedef struct {
    double value;
    double digits; /* value is digits * 10^exponent; NaN if they are too many for a double */
    int exponent;
    const char *rest;  /* what follows the number, without leading spaces */
    bool is_ambiguous; /* the value depends on a mark that is not known */
    DecimalMark shown; /* the mark that the text itself proves, if any */
} Number;

/* Reads a finite number with a decimal point and no grouping. Gives its end, or NULL. */
const char *number_scan_plain(const char *text, Number *number);

/* Reads the finite number that text starts with, in any spelling. */
bool number_scan(const char *text, DecimalMark mark, Number *number);

/* number * 10^power, rounded once where it can be, so that 33.3 ms is the same double as 0.0333 s. */
double number_shifted(const Number *number, int power);

/* The value, times what a last k, M or G stands for; NaN if anything else follows it. */
double number_with_suffix(const Number *number);

/* All of text as a number with a decimal point, such as 1.5 or 10k; otherwise NaN. */
double number_of_text(const char *text);

/* Whether a cell stands for no value: empty, NA, NaN, null, - and the like. */
bool number_is_missing(const char *text);

#endif
