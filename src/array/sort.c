/*
 * A merge sort: stable, and never out of bounds, whatever the comparator answers.
 *
 * It works on a copy of the buckets. The real contents wait outside the table, where the comparator
 * cannot free them, and go back untouched if it bails out.
 */
#include <minizval/sort.h>

#include "array/layout.h"
#include "array/tracking.h"

#include <minizval/memory.h>

typedef struct {
    mzv_cursor watch;
    HashTable contents;
    Bucket *scratch; /* Room for the buckets twice over. */
    void *storage;   /* For the result, if its form differs from the table's. */
} sorting;

/* On random input a branch on the comparison would be mispredicted half the time. So the answer
 * is used as a number: to pick the bucket, and to move the two runs on. */
static void merge_runs(Bucket *left, Bucket *right, Bucket *end, Bucket *to,
                       bucket_compare_func_t compare) {
    Bucket *middle = right;
    while (left < middle && right < end) {
        ptrdiff_t take_right = compare(left, right) > 0;
        *to++ = left[(right - left) & -take_right];
        right += take_right;
        left += 1 - take_right;
    }
    for (Bucket *rest = left < middle ? left : right, *stop = left < middle ? middle : end;
         rest < stop; rest++) {
        *to++ = *rest;
    }
}

/* Both arrays hold the same `count` buckets. Sorts them in `to`, using `from` as spare room. The
 * recursion halves `count`, so it is at most 30 deep. */
static void sort_into(Bucket *to, Bucket *from, size_t count, bucket_compare_func_t compare) {
    size_t half = count / 2;
    if (half > 1) {
        sort_into(from, to, half, compare);
    }
    if (count - half > 1) {
        sort_into(from + half, to + half, count - half, compare);
    }
    merge_runs(from, from + half, from + count, to, compare);
}

static void gather(Bucket *buckets, const HashTable *contents) {
    uint32_t rank = 0, count = contents->nNumOfElements;
    for (uint32_t position = 0; position < contents->nNumUsed; position++) {
        Bucket bucket = mzv_bucket_at(contents, position);
        if (!Z_ISUNDEF(bucket.val)) {
            Z_EXTRA(bucket.val) = rank;
            buckets[rank] = buckets[count + rank] = bucket;
            rank++;
        }
    }
}

static void write_back(sorting *self, bool renumber) {
    HashTable *contents = &self->contents;
    if (self->storage) {
        mzv_free_storage(contents);
    }
    void *storage = self->storage ? self->storage : mzv_storage_of(contents);
    self->storage = NULL;
    mzv_install_storage(contents, storage, contents->nTableSize, renumber);
    contents->nNumUsed = contents->nNumOfElements;
    contents->nInternalPointer = 0;
    if (!renumber) {
        memcpy(contents->arData, self->scratch, contents->nNumUsed * sizeof(Bucket));
        mzv_link_buckets(contents);
        return;
    }
    for (uint32_t position = 0; position < contents->nNumUsed; position++) {
        contents->arPacked[position] = self->scratch[position].val;
        if (self->scratch[position].key) {
            zend_string_release(self->scratch[position].key);
        }
    }
    HT_FLAGS(contents) &= ~MZV_HASH_FLAG_SCATTERED;
    contents->nNextFreeElement = contents->nNumUsed;
}

/* Puts the contents back. Afterwards `contents` holds whatever is left over to release: what the
 * comparator added, or everything if it freed the table. */
static void finish(void *context) {
    sorting *self = context;
    HashTable *ht = mzv_cursor_table(&self->watch);
    efree(self->scratch);
    pefree(self->storage, mzv_is_persistent(&self->contents));
    if (ht) {
        HashTable added = mzv_detach_contents(ht);
        mzv_attach_contents(ht, &self->contents);
        self->contents = added;
    }
}

void zend_hash_sort(HashTable *ht, bucket_compare_func_t compare, bool renumber) {
    uint32_t count = zend_hash_num_elements(ht);
    if (count == 0 || (count == 1 && !renumber)) {
        return;
    }
    MZV_EVENT(WRITE, ht, NULL, 0);
    sorting self = {0};
    mzv_cleanup cleanup;
    if (HT_IS_PACKED(ht) && !HT_IS_WITHOUT_HOLES(ht) && HT_HAS_ITERATORS(ht)) {
        zend_hash_packed_to_hash(ht); /* as PHP does, and that moves the iterators */
    }
    mzv_open_cursor(&self.watch, ht);
    self.contents = mzv_detach_contents(ht);
    mzv_cleanup_push(&cleanup, finish, &self);
    bool was_packed = !mzv_is_hash(&self.contents);
    self.scratch = safe_emalloc(count, 2 * sizeof(Bucket), 0);
    if (renumber != was_packed) {
        self.storage = mzv_allocate_storage(&self.contents, self.contents.nTableSize, renumber);
    }
    gather(self.scratch, &self.contents);
    sort_into(self.scratch, self.scratch + count, count, compare);
    write_back(&self, renumber);
    mzv_cleanup_pop(&cleanup);
    finish(&self);
    if (was_packed && !renumber && mzv_cursor_table(&self.watch)) {
        MZV_EVENT(PACKED_TO_HASH, ht, NULL, 0);
    }
    mzv_close_cursor(&self.watch);
    mzv_discard_contents(&self.contents);
}
