/* The interned strings are the keys of one table. It is an ordinary one, so it too resists
 * colliding keys. */
#include <minizval/interning.h>

#include "array/hooks.h"
#include "array/search.h"

#include <minizval/memory.h>

static MZV_THREAD_LOCAL HashTable interned;

void mzv_interning_startup(void) { zend_hash_init(&interned, 256, NULL, NULL, true); }

void mzv_interning_shutdown(void) {
    for (uint32_t position = 0; position < interned.nNumUsed; position++) {
        zend_string *string = interned.arData[position].key;
        pefree(string, GC_FLAGS(string) & IS_STR_PERSISTENT);
    }
    mzv_free_storage(&interned);
    mzv_detach_contents(&interned);
}

static MZV_INLINE zend_string *find_interned(mzv_key key) {
    if (key.length <= 1) {
        return key.length == 0 ? ZSTR_EMPTY_ALLOC() : ZSTR_CHAR(key.bytes[0]);
    }
    Bucket *bucket = mzv_search_for(&interned, key).bucket;
    return bucket ? bucket->key : NULL;
}

static void make_room(void) { zend_hash_extend(&interned, interned.nNumUsed + 1, false); }

/* `string` has one owner, and there is room for it, so this cannot bail out and lose it. */
static zend_string *intern(zend_string *string) {
    zend_string_hash_val(string);
    bool persistent = GC_FLAGS(string) & IS_STR_PERSISTENT;
    GC_ADD_FLAGS(string, IS_STR_INTERNED | (persistent ? IS_STR_PERMANENT : 0));
    MZV_EVENT(INTERN, string, NULL, 0);
    zend_hash_add_empty_element(&interned, string);
    return string;
}

zend_string *zend_new_interned_string(zend_string *string) {
    if (ZSTR_IS_INTERNED(string)) {
        return string;
    }
    zend_string *known = find_interned(mzv_string_key(string));
    if (known) {
        zend_string_release(string);
        return known;
    }
    make_room();
    /* Other owners have zvals that say "refcounted", so they keep the original. */
    return intern(zend_string_separate(string, GC_FLAGS(string) & IS_STR_PERSISTENT));
}

zend_string *zend_string_init_interned(const char *bytes, size_t length, bool permanent) {
    zend_string *known = find_interned(mzv_bytes_key(bytes, length));
    if (known) {
        return known;
    }
    make_room();
    return intern(zend_string_init(bytes, length, permanent));
}
