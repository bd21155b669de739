/* Hints that keep the common path of a function short, and free of calls. */
#ifndef MZV_BASE_INLINING_H
#define MZV_BASE_INLINING_H

/* Folded into each caller. In the shared library, which is optimised as a whole, that includes the
 * callers in other files. A public function still has a copy that programs can call. */
#define MZV_INLINE inline __attribute__((always_inline))

/* For a rare path, which would make its caller save registers and stack on the common one too. */
#define MZV_OUT_OF_LINE __attribute__((noinline))

#endif
