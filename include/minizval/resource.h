/**
 * @file
 * Resources: counted handles to C pointers, such as open files.
 *
 * Closing and freeing are separate events. Closing runs the type's destructor and leaves every
 * owner with a dead handle. The last release closes the resource, if nothing has, and frees it.
 */
#ifndef MINIZVAL_RESOURCE_H
#define MINIZVAL_RESOURCE_H

#include <minizval/refcount.h>

MZV_BEGIN_DECLARATIONS

/** A resource. */
struct _zend_resource {
    zend_refcounted_h gc; ///< The count.
    zend_long handle;     ///< Its id, which is never used again.
    int type;             ///< From zend_register_list_destructors_ex(); -1 once it is closed.
    void *ptr;            ///< What it stands for; NULL once it is closed.
};

#define Z_RES_HANDLE_P(zv) (MZV_LIVE(Z_RES_P(zv))->handle) ///< The id of the resource in `zv`.
#define Z_RES_HANDLE(zv) Z_RES_HANDLE_P(&(zv))             ///< The same, of a zval.
#define Z_RES_TYPE_P(zv) (MZV_LIVE(Z_RES_P(zv))->type)     ///< The number of its type.
#define Z_RES_TYPE(zv) Z_RES_TYPE_P(&(zv))                 ///< The same, of a zval.
#define Z_RES_VAL_P(zv) (MZV_LIVE(Z_RES_P(zv))->ptr)       ///< Its pointer, borrowed.
#define Z_RES_VAL(zv) Z_RES_VAL_P(&(zv))                   ///< The same, of a zval.

/** Closes `resource->ptr`, which is taken. `resource` is a copy that lasts for the call. */
typedef void (*rsrc_dtor_func_t)(zend_resource *resource);

/**
 * Registers a type of resource until shutdown.
 *
 * @param close             Its destructor, or NULL.
 * @param close_persistent  Unused: there are no persistent resources.
 * @param type_name         What dumps show. Borrowed until shutdown.
 * @param module_number     Unused.
 * @return The number of the type.
 */
MZV_API int zend_register_list_destructors_ex(rsrc_dtor_func_t close,
                                              rsrc_dtor_func_t close_persistent,
                                              const char *type_name, int module_number);

/** @return An owned resource of `type` around `pointer`, which is taken. */
MZV_API zend_resource *zend_register_resource(void *pointer, int type);

/**
 * @return The pointer, borrowed, if `resource` is open and of `type`. Otherwise NULL, after
 *         throwing a `TypeError` that mentions `type_name`, unless that is NULL.
 */
MZV_API void *zend_fetch_resource(zend_resource *resource, const char *type_name, int type);

/** Closes a borrowed resource now, like `fclose()`. Closing it again does nothing. */
MZV_API void zend_list_close(zend_resource *resource);

/** Gives back a count of `resource`, which is taken. @return SUCCESS. */
MZV_API zend_result zend_list_delete(zend_resource *resource);

/** @return The name of the resource's type, borrowed; NULL once it is closed. */
MZV_API const char *zend_rsrc_list_get_rsrc_type(const zend_resource *resource);

MZV_END_DECLARATIONS

#endif
