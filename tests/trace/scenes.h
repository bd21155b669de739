/* What the scenes share. */
#ifndef SCENES_H
#define SCENES_H

#include <minizval/recorder.h>

extern zval a, b, c;

/* Names those three $a, $b and $c. */
void name_variables(void);

void unset(zval *variable);

void tangle(void);

#endif
