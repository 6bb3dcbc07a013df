/* From a summary to stdout and to the files that the flags ask for. */
#ifndef SIMSWEEP_CLI_OUTPUTS_H
#define SIMSWEEP_CLI_OUTPUTS_H

#include "base/files.h"
#include "cli/options.h"
#include "report/chart/plots.h"

/* Fails, before anything is measured, if a file that a flag names could not be written. */
bool outputs_check(Pool *pool, const Options *options, Error *error);

/* The report or the JSON on stdout, and the warnings on stderr. */
void outputs_print(const Options *options, const Summary *summary);

/* --markdown, --benchmark-json and --extrap. */
bool outputs_export(const Options *options, const Summary *summary, Error *error);

/* report.html in page_folder, and the pictures unless the run is a single point. */
bool outputs_draw(Pool *pool, const Options *options, const Summary *summary, const char *page_folder,
                  const PlotOptions *plots, Error *error);

/* A page in a folder, which is made if need be. Committing it says where it went. */
bool outputs_create_page(Pool *pool, OutputFile *page, const char *folder, const char *name, Error *error);
bool outputs_commit_page(OutputFile *page, Error *error);

/* Draws them in the folder, unless --no-plots says not to. */
bool outputs_draw_charts(Pool *pool, const Options *options, Charts charts, const char *folder, Error *error);

/* Where the pictures of the run in that folder go. */
const char *outputs_plot_folder(Pool *pool, const Options *options, const char *run_folder);

/* Says on stderr what was drawn, or how to get gnuplot; the latter is taken out of the error. */
void outputs_mention_plots(const PlotResult *result, const char *folder, Error *error);

#endif
