/*
 * Stacks are kept in a tree that grows from the innermost frame outwards:
 *
 *   root - mzv_emit - zval_ptr_dtor - run+0x2c - main+0x10      a site is a node
 *                  \               \- run+0x58 - main+0x10
 *                   \- emalloc - zend_new_array - run+0x14 - main+0x10
 *
 * Following frame pointers is many times faster than the unwinder, and unsafe in a function that
 * keeps none. So the unwinder is asked once about each return address, and the node remembers.
 */
#include "debug/sites.h"

#include "debug/scratch.h"
#include "debug/stack.h"

#include <minizval/debug.h>

enum { DEPTH_LIMIT = 32, SITE_LIMIT = 1 << 19 };

struct mzv_site {
    const void *address; /* A return address; in a node past DEPTH_LIMIT, the fallback site. */
    mzv_site *inner, *first_outer, *sibling, *older;
    size_t frees;
    uint8_t depth;
    bool leads_on; /* The function that `address` is in keeps a frame pointer. */
};

typedef enum { UNASKED, KEEPS_FRAME, KEEPS_NO_FRAME } verdict;

static MZV_THREAD_LOCAL struct {
    bool wanted;
    mzv_site root, *newest;
    size_t count;
    mzv_address_map verdicts;
} sites;

void mzv_keep_histories(bool keep) { sites.wanted = keep; }

void mzv_sites_shutdown(void) {
    for (mzv_site *site = sites.newest, *older; site; site = older) {
        older = site->older;
        free(site);
    }
    mzv_address_map_free(&sites.verdicts);
    memset(&sites, 0, sizeof sites);
}

static bool leads_on(const mzv_stack_frame *frame) {
    if (!frame->return_address) {
        return false;
    }
    mzv_address_entry *entry = mzv_scratch_entry(&sites.verdicts, frame->return_address);
    if (entry->number == UNASKED) {
        entry->number = mzv_caller_keeps_frame(frame) ? KEEPS_FRAME : KEEPS_NO_FRAME;
    }
    return entry->number == KEEPS_FRAME;
}

/* `frame` is the one that returns to `address`, or NULL. A full tree stops at `inner`. */
static mzv_site *add_outer(mzv_site *inner, const void *address, const mzv_stack_frame *frame) {
    if (sites.count == SITE_LIMIT) {
        return NULL;
    }
    mzv_site *site = mzv_scratch(1, sizeof *site);
    *site = (mzv_site){.address = address,
                       .inner = inner,
                       .sibling = inner->first_outer,
                       .older = sites.newest,
                       .depth = inner->depth + 1,
                       .leads_on = frame && leads_on(frame)};
    sites.count++;
    return inner->first_outer = sites.newest = site;
}

/* The node that is found moves to the front, where the next turn of a loop will look. */
static mzv_site *outer_of(mzv_site *inner, const void *address, const mzv_stack_frame *frame) {
    for (mzv_site **link = &inner->first_outer; *link; link = &(*link)->sibling) {
        mzv_site *site = *link;
        if (site->address == address) {
            *link = site->sibling;
            site->sibling = inner->first_outer;
            return inner->first_outer = site;
        }
    }
    return add_outer(inner, address, frame);
}

static mzv_site *follow_frames(const mzv_stack_frame *frame) {
    for (mzv_site *site = &sites.root;; frame = frame->caller) {
        mzv_site *outer = site->first_outer;
        if (!outer || outer->address != frame->return_address) {
            outer = outer_of(site, frame->return_address, frame);
        }
        if (!outer) {
            return site;
        }
        if (!outer->leads_on || outer->depth == DEPTH_LIMIT) {
            return outer;
        }
        site = outer;
    }
}

static __attribute__((noinline)) mzv_site *follow_unwinder(void) {
    const void *addresses[DEPTH_LIMIT];
    size_t count = mzv_read_stack(addresses, DEPTH_LIMIT);
    mzv_site *site = &sites.root, *outer;
    for (size_t i = 0; i < count && (outer = outer_of(site, addresses[i], NULL)); i++) {
        site = outer;
    }
    return site;
}

mzv_site *mzv_site_here(const mzv_site *fallback) {
    if (!sites.wanted) {
        return NULL;
    }
    const mzv_stack_frame *frame = __builtin_frame_address(0);
    if (sites.count == 0) { /* Do frames form a list on this processor? */
        sites.root.leads_on = mzv_caller_keeps_frame(frame);
    }
    mzv_site *site = sites.root.leads_on ? follow_frames(frame) : follow_unwinder();
    mzv_site *joined =
        fallback && site->depth == DEPTH_LIMIT ? outer_of(site, fallback, NULL) : NULL;
    return joined ? joined : site;
}

/* Stores the addresses of `site`, innermost first. Returns their number. */
static size_t list_addresses(const mzv_site *site, const void **addresses) {
    size_t count = site ? site->depth : 0;
    for (size_t i = count; i > 0; i--, site = site->inner) {
        addresses[i - 1] = site->address;
    }
    return count;
}

mzv_place mzv_place_of_site(const mzv_site *site) {
    const void *addresses[2 * DEPTH_LIMIT + 1];
    size_t count = list_addresses(site, addresses);
    if (count > DEPTH_LIMIT) {
        size_t more = list_addresses(addresses[DEPTH_LIMIT], addresses + DEPTH_LIMIT);
        count = DEPTH_LIMIT + (more < DEPTH_LIMIT ? more : DEPTH_LIMIT);
    }
    return mzv_place_of_stack(addresses, count);
}

size_t mzv_count_free_at(mzv_site *site) { return (site ? site : &sites.root)->frees++; }
