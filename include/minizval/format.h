/**
 * @file
 * PHP's printf. It looks like C's, but it is the same in every locale and it knows about zvals.
 *
 *     %[flags][width][.precision][size]conversion
 *
 * | Conversion  | Argument      | Prints                                                         |
 * |-------------|---------------|----------------------------------------------------------------|
 * | d i u x X o | an integer    | As in C. The sizes are l, ll, z, j and t.                      |
 * | c s p %     |               | As in C. A null string is `(null)`.                            |
 * | f F         | double        | `1234.500000`, `inf`, `nan`; at most 318 decimals.             |
 * | e E         | double        | `1.234500e+3`: the exponent is not padded.                     |
 * | g G H       | double        | `1234.5`, `1.0e+25`, `INF`, `NAN`. H is G.                     |
 * | S           | zend_string * | Every byte, NULs included. Borrowed.                           |
 * | Z           | zval *        | What `echo` prints, after the warnings that it gives. Borrowed.|
 *
 * `%.*H` with a precision of -1 prints the fewest digits that read back as the same double.
 * The flags are `-`, `+`, space, `0` and `#`. Any other conversion, `%n` included, prints itself.
 */
#ifndef MINIZVAL_FORMAT_H
#define MINIZVAL_FORMAT_H

#include <minizval/basics.h>

#include <stdarg.h>

MZV_BEGIN_DECLARATIONS

/** Formats, then writes to the engine's output. @return The number of bytes written. */
MZV_API size_t php_printf(const char *format, ...);

/**
 * Formats into a new block that ends with a NUL.
 *
 * @param text     Receives the block, owned: efree() it.
 * @param maximum  The text is cut to this many bytes; 0 means no limit.
 * @return The length of the text.
 */
MZV_API size_t spprintf(char **text, size_t maximum, const char *format, ...);

/** spprintf() for a `va_list`, which is left as it was. */
MZV_API size_t vspprintf(char **text, size_t maximum, const char *format, va_list arguments);

MZV_END_DECLARATIONS

#endif
