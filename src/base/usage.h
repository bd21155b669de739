/* The heap's accounts: what is in use, what is held from the system, and what may be refused. */
#ifndef MZV_BASE_USAGE_H
#define MZV_BASE_USAGE_H

#include <minizval/memory.h>

typedef struct {
    size_t used;
    /* Up to here `used` may rise with nothing else to check: it is under both the peak and the
     * limit. Zero sends every allocation the slow way. */
    size_t watermark;
    size_t peak, limit;
    size_t held, held_peak;
    size_t failure_countdown;
    size_t exemptions;       /* While above zero, no allocation is refused. */
    size_t reporting;        /* Set while the diagnostic handler hears of a refusal. */
    bool every_block_counts; /* Keeps the watermark at zero. */
} mzv_usage_accounts;

extern MZV_THREAD_LOCAL mzv_usage_accounts mzv_usage;

void mzv_usage_startup(bool every_block_counts);

/* Bails out if a request for `size` bytes, `growth` of them new to the accounts, is refused. */
void mzv_permit_allocation(size_t size, size_t growth);

/* Records that a block of `before` bytes has become one of `after`. Either may be zero. */
void mzv_note_used(size_t before, size_t after);
void mzv_note_held(size_t before, size_t after);

/* Reports that the system refused `size` bytes, and bails out. */
_Noreturn void mzv_out_of_memory(size_t size);

#endif
