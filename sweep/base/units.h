/* Numbers with units, as people type and read them. The driver never calls setlocale, so the decimal
 * separator is always a point. */
#ifndef SIMSWEEP_BASE_UNITS_H
#define SIMSWEEP_BASE_UNITS_H

#include "base/error.h"

/* Every whole number up to here is exact in a double, and prints without an exponent. */
#define LARGEST_SCALE 1e15

/* Rounds off the error of binary arithmetic, so that 0.1 * 3 is the same number as 0.3. */
double units_tidy(double number);

/* Reads the unsigned number that text starts with: 12, 0.4, 1e6, 0xCAFE or 10k, where k, M and G are powers
 * of 1000. Gives the end of it, or NULL if there is none. */
const char *units_scan_number(const char *text, double *number);

/* Each reads all of text, and accepts only a finite value above zero. */
bool units_parse_number(const char *text, double *number, Error *error); /* 1.5, 10k */
bool units_parse_time(const char *text, double *seconds, Error *error);  /* 33.3ms, 1m30s, 30Hz */
bool units_parse_bytes(const char *text, double *bytes, Error *error);   /* 200MB, 1.5GiB */

/* 5% gives 0.05. The sign is needed, since 5 and 0.05 could each be meant for it. */
bool units_parse_percent(const char *text, double *share, Error *error);

/* A whole number from low to high. */
bool units_parse_whole(const char *text, double low, double high, double *number, Error *error);

/* Returned by value, so printf("%s", units_time(t).text) needs no buffer. */
typedef struct {
    char text[32];
} Label;

/* To three figures; NaN gives "-". */
Label units_count(double number); /* 0.4, 950, 4,000, 21.5k, 1M */
Label units_time(double seconds); /* 41 ms, 1.25 s, 29 us */
Label units_bytes(double bytes);  /* 3.1 MB */

/* The shortest text that reads back as the same number, with no exponent for a whole one; "" for NaN. */
Label units_exact(double number);

#endif
