#include <minizval/output.h>

#include <minizval/events.h>

#include <stdio.h>

static MZV_THREAD_LOCAL mzv_output_handler output;

mzv_output_handler mzv_set_output_handler(mzv_output_handler handler) {
    mzv_output_handler replaced = output;
    output = handler;
    return replaced;
}

size_t php_output_write(const char *bytes, size_t length) {
    MZV_EVENT(READ_BYTES, bytes, NULL, length);
    if (output.write) {
        output.write(output.context, bytes, length);
    } else {
        fwrite(bytes, 1, length, stdout);
    }
    return length;
}
