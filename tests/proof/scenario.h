/* Operations that between them allocate in every module. Each changes `subject` or fills `result`.
 */
#ifndef SCENARIO_H
#define SCENARIO_H

#include <minizval/minizval.h>

typedef struct {
    const char *name;
    void (*prepare)(void);
    void (*perform)(void);
    enum {
        NO_TRACE,   /* The subject is as it was, and nothing has leaked. */
        UNCHANGED,  /* The subject is as it was. */
        PARTLY_DONE /* A second attempt completes it. */
    } after_failure;
} scene;

/* Null before `prepare`. Whoever runs a scene releases them. */
extern zval subject, other, result;

void register_scenario(void);

/* The last has no name. */
extern const scene scenes[];

#endif
