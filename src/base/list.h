/* A list whose members carry their own links, and can leave it without knowing which it is. */
#ifndef MZV_BASE_LIST_H
#define MZV_BASE_LIST_H

typedef struct mzv_link {
    struct mzv_link *next;
    struct mzv_link **source; /* The pointer that leads here. */
} mzv_link;

static inline void mzv_list_add(mzv_link **list, mzv_link *link) {
    *link = (mzv_link){*list, list};
    if (link->next) {
        link->next->source = &link->next;
    }
    *list = link;
}

static inline void mzv_list_remove(mzv_link *link) {
    *link->source = link->next;
    if (link->next) {
        link->next->source = link->source;
    }
}

/* Removes and returns the first member, or NULL. */
static inline void *mzv_list_pop(mzv_link **list) {
    mzv_link *first = *list;
    if (first) {
        *list = first->next;
        if (first->next) {
            first->next->source = list;
        }
    }
    return first;
}

#endif
