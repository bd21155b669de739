/**
 * @file
 * Starting and stopping.
 *
 * Each thread that calls mzv_startup() has an engine of its own. Values and classes never pass
 * from one engine to another.
 */
#ifndef MINIZVAL_ENGINE_H
#define MINIZVAL_ENGINE_H

#include <minizval/basics.h>

MZV_BEGIN_DECLARATIONS

/** The version of these headers. The build reads it from this line. */
#define MZV_VERSION "0.1.0"

/** @return The version of the library that is linked, borrowed for ever. */
MZV_API const char *mzv_version(void);

/** Starts this thread's engine. @return FAILURE if it is running already, or memory ran out. */
MZV_API zend_result mzv_startup(void);

/**
 * Runs the outstanding destructors, collects cycles, closes resources and frees everything. The
 * engine can then be started again.
 *
 * @return The bytes that the program leaked: 0 if it released all that it owned.
 */
MZV_API size_t mzv_shutdown(void);

MZV_END_DECLARATIONS

#endif
