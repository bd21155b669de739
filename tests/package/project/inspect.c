/* What only the debug library does: write a page, and name the source line of a leak. */
#include <minizval/recorder.h>

int main(void) {
    if (mzv_startup() != SUCCESS) {
        return 1;
    }
    mzv_trace *trace = mzv_record_start("A leak");
    zval leaked;
    ZVAL_STRING(&leaked, "never released");
    mzv_record_step(NULL, NULL);
    zend_result written = mzv_trace_write(trace, MZV_VIEW_HTML, stdout);
    mzv_trace_free(trace);
    return mzv_shutdown() == 0 || written != SUCCESS;
}
