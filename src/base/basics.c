#include <minizval/basics.h>

void MZV_LIBRARY_MARKER(void) {}
