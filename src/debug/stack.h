/*
 * Reading the C stack with the compiler's unwinder: right on any processor, but slow.
 */
#ifndef MZV_DEBUG_STACK_H
#define MZV_DEBUG_STACK_H

#include <minizval/basics.h>

/* What a frame pointer points to, on processors whose frames form a list. */
typedef struct mzv_stack_frame {
    const struct mzv_stack_frame *caller;
    const void *return_address;
} mzv_stack_frame;

/* Stores the return addresses of the running calls, innermost first. Returns their number. */
size_t mzv_read_stack(const void **addresses, size_t room);

/* Whether `frame->caller` really is the frame of the function that `frame` returns to. */
bool mzv_caller_keeps_frame(const mzv_stack_frame *frame);

#endif
