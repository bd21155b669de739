#include "debug/graveyard.h"

#include "base/watched_blocks.h"
#include "debug/poison.h"
#include "debug/scratch.h"

#include <pthread.h>
#include <stdatomic.h>

enum { GRAVE_LIMIT = 32, SIZE_LIMIT = 1 << 20 };

typedef struct {
    void *block;
    size_t size;
    const void *value;
    mzv_description epitaph;
} grave;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static grave graves[GRAVE_LIMIT];
static atomic_size_t burials;

static void clear(grave *self) {
    if (self->block) {
        mzv_unpoison(self->block, self->size);
        free(self->block);
    }
    *self = (grave){0};
}

static __attribute__((destructor)) void clear_all(void) {
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < GRAVE_LIMIT && i < burials; i++) {
        clear(&graves[i]);
    }
    pthread_mutex_unlock(&lock);
}

static void bury(const grave *fresh) {
    mzv_account_at(fresh->block)->buried = true;
    mzv_watched_free(fresh->block);
    mzv_poison(fresh->block, fresh->size);
    pthread_mutex_lock(&lock);
    grave *place = &graves[burials++ % GRAVE_LIMIT];
    clear(place);
    *place = *fresh;
    pthread_mutex_unlock(&lock);
}

/* All are described before any is buried, because a preview reads what its value holds. */
void mzv_bury_leaked_values(void) {
    grave *fresh = mzv_scratch(GRAVE_LIMIT, sizeof *fresh);
    size_t count = 0;
    for (mzv_account *each = mzv_values.oldest; each && count < GRAVE_LIMIT; each = each->newer) {
        if (!each->interned && each->size <= SIZE_LIMIT) {
            fresh[count] = (grave){.block = each->block, .size = each->size, .value = each->value};
            mzv_describe(&fresh[count++].epitaph, each);
        }
    }
    for (size_t i = 0; i < count; i++) {
        bury(&fresh[i]);
    }
    free(fresh);
}

bool mzv_read_epitaph(const void *value, mzv_description *epitaph) {
    if (burials == 0) {
        return false;
    }
    bool found = false;
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < GRAVE_LIMIT && !found; i++) {
        found = graves[i].value == value;
        if (found) {
            *epitaph = graves[i].epitaph;
        }
    }
    pthread_mutex_unlock(&lock);
    return found;
}
