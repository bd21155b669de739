#include "base/usage.h"

#include "base/hooks.h"

#include <minizval/bailout.h>
#include <minizval/diagnostics.h>

MZV_THREAD_LOCAL mzv_usage_accounts mzv_usage;

static void update_watermark(void) {
    bool careful = mzv_usage.every_block_counts || mzv_usage.failure_countdown > 0;
    size_t lower = mzv_usage.peak < mzv_usage.limit ? mzv_usage.peak : mzv_usage.limit;
    mzv_usage.watermark = careful ? 0 : lower;
}

void mzv_usage_startup(bool every_block_counts) {
    mzv_usage = (mzv_usage_accounts){.limit = SIZE_MAX, .every_block_counts = every_block_counts};
    mzv_restore_on_bailout(&mzv_usage.exemptions);
    mzv_restore_on_bailout(&mzv_usage.reporting);
}

/* The diagnostic handler may allocate in order to print, so the limit is lifted for it. */
static _Noreturn void refuse(const char *format, size_t figure, size_t size) {
    if (mzv_usage.reporting++) {
        zend_bailout();
    }
    mzv_usage.exemptions++;
    zend_error_noreturn(E_ERROR, format, figure, size);
}

void mzv_out_of_memory(size_t size) {
    refuse("Out of memory (allocated %zu bytes) (tried to allocate %zu bytes)", mzv_usage.held,
           size);
}

void mzv_permit_allocation(size_t size, size_t growth) {
    if (mzv_usage.exemptions > 0) {
        return;
    }
    if (mzv_usage.failure_countdown > 0 && --mzv_usage.failure_countdown == 0) {
        mzv_out_of_memory(size);
    }
    if (growth > 0 && mzv_usage.used + growth > mzv_usage.limit) {
        refuse("Allowed memory size of %zu bytes exhausted (tried to allocate %zu bytes)",
               mzv_usage.limit, size);
    }
}

void mzv_note_used(size_t before, size_t after) {
    mzv_usage.used += after - before;
    if (mzv_usage.used > mzv_usage.peak) {
        mzv_usage.peak = mzv_usage.used;
    }
    update_watermark();
}

void mzv_note_held(size_t before, size_t after) {
    mzv_usage.held += after - before;
    if (mzv_usage.held > mzv_usage.held_peak) {
        mzv_usage.held_peak = mzv_usage.held;
    }
}

size_t zend_memory_usage(bool real_usage) { return real_usage ? mzv_usage.held : mzv_usage.used; }

size_t zend_memory_peak_usage(bool real_usage) {
    return real_usage ? mzv_usage.held_peak : mzv_usage.peak;
}

void zend_memory_reset_peak_usage(void) {
    mzv_usage.peak = mzv_usage.used;
    mzv_usage.held_peak = mzv_usage.held;
    update_watermark();
}

zend_result zend_set_memory_limit(size_t limit) {
    if (limit < mzv_usage.used) {
        return FAILURE;
    }
    mzv_usage.limit = limit;
    update_watermark();
    return SUCCESS;
}

void mzv_fail_allocation(size_t nth) {
    mzv_usage.failure_countdown = nth;
    update_watermark();
}
