/* The ordinary library's way in and out. The debug library has its own. */
#include <minizval/engine.h>

#include "engine/lifecycle.h"

zend_result mzv_startup(void) { return mzv_engine_start(NULL); }

size_t mzv_shutdown(void) { return mzv_engine_stop(); }
