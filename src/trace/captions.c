#include "trace/captions.h"

#include "trace/printable.h"

#include <inttypes.h>

/* Either may be NULL. */
static const char *join(trace_arena *arena, const char *left, const char *right) {
    if (!left || !right) {
        return left ? left : right;
    }
    return mzv_arena_format(arena, "%s · %s", left, right);
}

const char *mzv_caption_count(trace_arena *arena, const trace_value *value) {
    if (!value->is_counted) {
        return value->type == IS_STRING ? "interned" : "immutable";
    }
    if (value->refcount_before != value->refcount) {
        return mzv_arena_format(arena, "refcount %u → %u", value->refcount_before, value->refcount);
    }
    return mzv_arena_format(arena, "refcount %u", value->refcount);
}

typedef struct {
    uint32_t id, arrows;
} arrow_count;

static void count_arrows(void *context, const trace_entry *entry, const trace_value *owner) {
    (void)owner;
    arrow_count *count = context;
    count->arrows += arrows_from(entry, count->id);
}

/* Accounts for the difference between a refcount and the arrows that reach its box. */
static const char *count_remark(trace_arena *arena, const trace_step *step,
                                const trace_value *value) {
    arrow_count count = {.id = value->id};
    mzv_heap_each_entry(&step->heap, count_arrows, &count);
    if (value->refcount > count.arrows) {
        uint32_t missing = value->refcount - count.arrows;
        return value->holders >= value->refcount || step->heap.more_values
                   ? mzv_arena_format(arena, "%u owner%s not drawn", missing, plural(missing))
                   : mzv_arena_format(arena, "%u count%s with no known owner", missing,
                                      plural(missing));
    }
    if (value->refcount == count.arrows) {
        return NULL;
    }
    uint32_t extra = count.arrows - value->refcount;
    return step->phase ? mzv_arena_format(arena, "%u subtracted on trial", extra)
                       : mzv_arena_format(arena, "%u arrow%s not counted", extra, plural(extra));
}

const char *mzv_caption_remarks(trace_arena *arena, const trace_step *step,
                                const trace_value *value) {
    const char *remarks =
        join(arena, value->unreachable ? "unreachable" : NULL, mzv_colour_remark(value));
    if (!value->is_counted) {
        return remarks;
    }
    for (size_t i = 0; i < value->flags.count; i++) {
        remarks = join(arena, remarks, value->flags.items[i]);
    }
    return join(arena, remarks, count_remark(arena, step, value));
}

const char *mzv_caption_table(trace_arena *arena, const trace_table *table) {
    const char *caption = "no buckets allocated";
    if (table->layout != LAYOUT_UNALLOCATED) {
        caption = mzv_arena_format(arena, "%s · size %u · used %u",
                                   table->layout == LAYOUT_PACKED ? "packed" : "hash", table->size,
                                   table->used);
    }
    if (table->next_index == ZEND_LONG_MIN) {
        return caption;
    }
    return mzv_arena_format(arena, "%s · next index " ZEND_LONG_FMT, caption, table->next_index);
}

const char *mzv_caption_spare(trace_arena *arena, const trace_table *table) {
    bool has_room = table->layout != LAYOUT_UNALLOCATED && table->used < table->size;
    return has_room ? mzv_arena_format(arena, "%u spare", table->size - table->used) : NULL;
}

const char *mzv_caption_zval(trace_arena *arena, const trace_entry *entry) {
    char *tag =
        mzv_arena_format(arena, "IS_%s (%u)", mzv_type_word(entry_type(entry)), entry_type(entry));
    for (char *letter = tag; *letter; letter++) {
        *letter = (char)(*letter >= 'a' ? *letter - 'a' + 'A' : *letter);
    }
    if (entry_has_bits(entry)) {
        return mzv_arena_format(arena, "%s · 0x%016" PRIx64, tag, entry->bits);
    }
    const char *caption = join(arena, tag, entry_holds_count(entry) ? "refcounted" : "no flags");
    return join(arena, caption,
                entry->type_info >> Z_TYPE_FLAGS_SHIFT & IS_TYPE_COLLECTABLE ? "collectable"
                                                                             : NULL);
}

const char *mzv_caption_roots(trace_arena *arena, const trace_heap *heap) {
    if (heap->roots.count == 0 && heap->more_roots == 0) {
        return NULL;
    }
    const char *caption = "root buffer:";
    for (size_t i = 0; i < heap->roots.count; i++) {
        caption = mzv_arena_format(arena, "%s @%u", caption, heap->roots.items[i]);
    }
    const char *more = mzv_caption_more(arena, heap->more_roots, "root");
    return more ? mzv_arena_format(arena, "%s %s", caption, more) : caption;
}

const char *mzv_caption_more(trace_arena *arena, size_t count, const char *noun) {
    if (count == 0) {
        return NULL;
    }
    return noun ? mzv_arena_format(arena, "and %zu more %s%s", count, noun, plural(count))
                : mzv_arena_format(arena, "and %zu more", count);
}
