/**
 * @file
 * Where everything that the engine prints goes: stdout, unless the program says otherwise.
 */
#ifndef MINIZVAL_OUTPUT_H
#define MINIZVAL_OUTPUT_H

#include <minizval/basics.h>

MZV_BEGIN_DECLARATIONS

/** A destination for output. */
typedef struct {
    /** Receives borrowed bytes, which need not end in NUL. NULL means stdout. */
    void (*write)(void *context, const char *bytes, size_t length);
    void *context; ///< Passed to `write`; borrowed while the handler is set.
} mzv_output_handler;

/** Redirects this engine's output until shutdown. @return The handler that it replaces. */
MZV_API mzv_output_handler mzv_set_output_handler(mzv_output_handler handler);

/** Prints `length` borrowed bytes, like `echo`. @return `length`. */
MZV_API size_t php_output_write(const char *bytes, size_t length);

/** PHP's usual name for php_output_write(). */
#define PHPWRITE(bytes, length) php_output_write(bytes, length)

MZV_END_DECLARATIONS

#endif
