#include <minizval/resource.h>

#include "base/heap.h"
#include "object/hooks.h"
#include "value/release.h"

#include <minizval/diagnostics.h>
#include <minizval/pointer_table.h>
#include <minizval/position.h>

enum { CLOSED = -1 };

typedef struct {
    rsrc_dtor_func_t close;
    const char *name;
} resource_type;

static MZV_THREAD_LOCAL struct {
    HashTable types; /* By number, from 1. */
    HashTable open;  /* By id. It holds no counts; it is for shutdown to find them. */
    zend_long last_id;
} resources;

void mzv_resources_startup(void) {
    zend_hash_init(&resources.types, 0, NULL, NULL, true);
    zend_hash_init(&resources.open, 0, NULL, NULL, true);
    resources.last_id = 0;
}

void mzv_resources_shutdown(void) {
    zend_hash_destroy(&resources.types);
    zend_hash_destroy(&resources.open);
}

int zend_register_list_destructors_ex(rsrc_dtor_func_t close, rsrc_dtor_func_t close_persistent,
                                      const char *type_name, int module_number) {
    (void)close_persistent, (void)module_number;
    resource_type *type = mzv_allocate_permanent(sizeof *type);
    *type = (resource_type){close, type_name};
    uint32_t number = zend_hash_num_elements(&resources.types) + 1;
    zend_hash_index_add_ptr(&resources.types, number, type);
    return (int)number;
}

static const resource_type *type_of(const zend_resource *resource) {
    return zend_hash_index_find_ptr(&resources.types, (zend_ulong)MZV_LIVE(resource)->type);
}

const char *zend_rsrc_list_get_rsrc_type(const zend_resource *resource) {
    const resource_type *type = type_of(resource);
    return type ? type->name : NULL;
}

zend_resource *zend_register_resource(void *pointer, int type) {
    zend_resource *resource = emalloc(sizeof *resource);
    *resource = (zend_resource){.handle = ++resources.last_id, .type = type, .ptr = pointer};
    mzv_init_header(&resource->gc, IS_RESOURCE | GC_NOT_COLLECTABLE);
    zend_hash_index_add_ptr(&resources.open, (zend_ulong)resource->handle, resource);
    MZV_EVENT(CREATE, resource, NULL, IS_RESOURCE);
    return resource;
}

void *zend_fetch_resource(zend_resource *resource, const char *type_name, int type) {
    if (MZV_LIVE(resource)->type == type) {
        return resource->ptr;
    }
    if (type_name) {
        zend_string *caller = mzv_running_function_name();
        zend_type_error("%s(): supplied resource is not a valid %s resource", ZSTR_VAL(caller),
                        type_name);
        zend_string_release(caller);
    }
    return NULL;
}

/* The handle is dead before the destructor runs, so that it cannot be closed twice. */
void zend_list_close(zend_resource *resource) {
    const resource_type *type = type_of(resource);
    zend_resource was = *resource;
    resource->type = CLOSED;
    resource->ptr = NULL;
    zend_hash_index_del(&resources.open, (zend_ulong)was.handle);
    if (type && type->close) {
        type->close(&was);
    }
}

zend_result zend_list_delete(zend_resource *resource) {
    mzv_release((zend_refcounted *)resource);
    return SUCCESS;
}

/* Newest first, since a later one may depend on an earlier one. */
void mzv_close_all_resources(void) {
    while (zend_hash_num_elements(&resources.open) > 0) {
        HashPosition last;
        zend_hash_internal_pointer_end_ex(&resources.open, &last);
        zend_list_close(Z_PTR_P(zend_hash_get_current_data_ex(&resources.open, &last)));
    }
}

static void destroy_resource(zend_refcounted *resource) {
    zend_list_close((zend_resource *)resource);
    MZV_EVENT(DESTROY, resource, NULL, 0);
    efree(resource);
}

const mzv_kind mzv_resource_kind = {.destroy = destroy_resource, .children = mzv_no_children};
