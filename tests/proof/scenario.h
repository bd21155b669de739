/* Operations that between them allocate in every module. Each changes `subject` or fills `result`.
 */
#ifndef SCENARIO_H
#define SCENARIO_H

#include <minizval/minizval.h>

typedef struct {
    const char *name;
    void (*prepare)(void);
    void (*perform)(void);
    /* What a bailout leaves: the subject as it was, or one that a second attempt completes. */
    enum { UNCHANGED, PARTLY_DONE } after_failure;
} scene;

/* Null before `prepare`. Whoever runs a scene releases them. */
extern zval subject, other, result;

void register_scenario(void);

/* The last has no name. */
extern const scene scenes[];

#endif
