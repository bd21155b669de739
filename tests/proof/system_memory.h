/* Stands between the library and the system's allocators, by the linker's --wrap. */
#ifndef SYSTEM_MEMORY_H
#define SYSTEM_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

/* The bytes that this thread has taken by malloc or mmap, and not given back. */
size_t system_bytes_held(void);

/* Makes the `nth` request from now fail, and if `for_good` every later one. 0 cancels. */
void fail_system_allocation(size_t nth, bool for_good);

/* Whether a request has been refused since fail_system_allocation(). */
bool system_allocation_failed(void);

#endif
