#include "debug/stack.h"

#include <unwind.h>

typedef struct {
    const void **addresses;
    size_t count, room;
} reading;

static _Unwind_Reason_Code read_frame(struct _Unwind_Context *context, void *argument) {
    reading *self = argument;
    const void *address = (const void *)_Unwind_GetIP(context);
    if (!address || self->count == self->room) {
        return _URC_END_OF_STACK;
    }
    self->addresses[self->count++] = address;
    return _URC_NO_REASON;
}

size_t mzv_read_stack(const void **addresses, size_t room) {
    reading self = {addresses, 0, room};
    _Unwind_Backtrace(read_frame, &self);
    return self.count;
}

typedef struct {
    const mzv_stack_frame *frame;
    uintptr_t caller_start; /* The low end of the caller's part of the stack, once it is found. */
    bool confirmed;
} question;

/* The claimed frame must lie in the caller's own part of the stack, which makes it safe to read,
 * and must hold the return address that the unwinder found there. */
__attribute__((no_sanitize("address", "undefined"))) static _Unwind_Reason_Code
confirm_frame(struct _Unwind_Context *context, void *argument) {
    question *self = argument;
    const void *address = (const void *)_Unwind_GetIP(context);
    uintptr_t start = _Unwind_GetCFA(context);
    if (!self->caller_start) {
        bool is_caller = start > (uintptr_t)self->frame && address == self->frame->return_address;
        self->caller_start = is_caller ? start : 0;
        return _URC_NO_REASON;
    }
    const mzv_stack_frame *claimed = self->frame->caller;
    self->confirmed = (uintptr_t)claimed >= self->caller_start &&
                      (uintptr_t)claimed <= start - sizeof *claimed &&
                      claimed->return_address == address;
    return _URC_END_OF_STACK;
}

bool mzv_caller_keeps_frame(const mzv_stack_frame *frame) {
    question self = {.frame = frame};
    _Unwind_Backtrace(confirm_frame, &self);
    return self.confirmed;
}
