/* The formatter behind every printf of the library. <minizval/format.h> lists the formats. */
#ifndef MZV_BASE_FORMAT_H
#define MZV_BASE_FORMAT_H

#include <stdarg.h>
#include <stddef.h>

/** Receives text, a piece at a time. The bytes are borrowed for the call. */
typedef void (*mzv_format_sink)(void *context, const char *bytes, size_t length);

/** Sends the formatted text to `sink`. Only %Z allocates. `arguments` is left as it was. */
void mzv_format(mzv_format_sink sink, void *context, const char *format, va_list arguments);

/** Sends the whole text of a borrowed `value` to `sink`, in one piece. */
typedef void (*mzv_format_hook)(const void *value, mzv_format_sink sink, void *context);

/** Teaches this thread's formatter %Z and %S, whose types belong to higher layers. */
void mzv_format_set_hooks(mzv_format_hook for_zval, mzv_format_hook for_string);

#endif
