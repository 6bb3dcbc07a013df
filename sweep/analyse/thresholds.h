/* The constants that several files need: one for each question. A constant that one file needs stays there.
 */
#ifndef SIMSWEEP_ANALYSE_THRESHOLDS_H
#define SIMSWEEP_ANALYSE_THRESHOLDS_H

/* Are two sizes far enough apart for the slope between them to be more than noise? From this factor on. */
#define SIZES_APART 1.3

/* Are two values the same? Within this factor, rounding or a quiet machine's jitter explains the rest. */
#define SAME_WITHIN 1.02

/* Is one value really more than another? From this factor on, when nothing measured says how noisy they are.
 */
#define CLEARLY_MORE 1.1

/* Is it so much more that the job, and not the machine, must be the cause? */
#define FAR_MORE 1.5

/* How well can a time be known? Where a program lands in memory changes its speed by this share. */
#define LEAST_MARGIN 0.01

/* How far may a time move whose noise was not measured, as with one sample, or between two runs? */
#define UNMEASURED_MARGIN 0.05

/* How well can an exponent be known? No real curve is exactly a power, however well its points fit. */
#define LEAST_EXPONENT_MARGIN 0.02

/* Is one exponent really above another? A factor of log n adds less than this. */
#define MORE_THAN_LOG 0.25

/* Is a slope growth at all? No algorithm is steeper than this power, so anything more is a step. */
#define STEEPEST_POWER 6.0

/* Is a part of a cost worth a word? From this share of the whole. */
#define SHARE_THAT_MATTERS 0.05

/* Is an effect more than chance? From this many standard errors. */
#define SURE_ERRORS 3.0

/* Bounds hold 90% of cases, and leave this share out on each side. */
#define BOUNDS_TAIL 0.05

/* How many values show both a level and its scatter, or both a slope and its bend? */
enum { FEWEST_TELLING = 3 };

/* How many steps does a numerical search take? Enough to halve any range down to rounding. */
enum { SOLVER_STEPS = 60 };

#endif
