#include "debug/variables.h"

#include "debug/observer.h"
#include "debug/scratch.h"

static MZV_THREAD_LOCAL struct {
    mzv_named_variable *list;
    size_t count;
    uint64_t latest_serial;
} named;

/* From the end, because the variable named last is the first to go out of scope. */
static mzv_named_variable *find(const zval *variable) {
    for (size_t i = named.count; i-- > 0;) {
        if (named.list[i].variable == variable) {
            return &named.list[i];
        }
    }
    return NULL;
}

void mzv_name_variable(const char *name, const zval *variable) {
    size_t size = strlen(name) + 1;
    char *copy = memcpy(mzv_scratch(size, 1), name, size);
    mzv_named_variable *entry = find(variable);
    if (!entry) {
        named.list = mzv_scratch_extend(named.list, named.count, sizeof *named.list);
        entry = &named.list[named.count++];
        *entry = (mzv_named_variable){NULL, variable, ++named.latest_serial};
    }
    free((char *)entry->name);
    entry->name = copy;
}

void mzv_forget_variable(const zval *variable) {
    mzv_named_variable *entry = find(variable);
    if (entry) {
        free((char *)entry->name);
        named.count--;
        memmove(entry, entry + 1, (size_t)(named.list + named.count - entry) * sizeof *entry);
    }
}

const mzv_named_variable *mzv_named_variables(size_t *count) {
    *count = named.count;
    return named.list;
}

void mzv_variables_shutdown(void) {
    for (size_t i = 0; i < named.count; i++) {
        free((char *)named.list[i].name);
    }
    free(named.list);
    memset(&named, 0, sizeof named);
}
