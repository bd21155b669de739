/**
 * @file
 * Objects: a handle, a class, a table of handlers, and properties.
 *
 *     | refcount | handle | ce | handlers | properties | slot 0 | slot 1 | ...
 *                                              |           ^        ^
 *                                              v           |        |
 *                                 { "x" => INDIRECT -------+        |
 *                                   "y" => INDIRECT ----------------+
 *                                   "extra" => a dynamic property }
 *
 * Declared properties live in the slots. The table is built only when something needs it. An
 * object is never separated: every owner sees every write.
 *
 * It ends in two steps. `dtor_obj` runs PHP code, at most once, and may store the object somewhere
 * and so revive it. `free_obj` then releases what it holds.
 */
#ifndef MINIZVAL_OBJECT_H
#define MINIZVAL_OBJECT_H

#include <minizval/class.h>

MZV_BEGIN_DECLARATIONS

/** An object. To give one C fields, make it the last member of a struct. */
struct _zend_object {
    zend_refcounted_h gc;                 ///< The count.
    uint32_t handle;                      ///< The `#1` that dumps show. A freed one is used again.
    uint32_t extra_flags;                 ///< Whether a call is borrowing it as `$this`.
    zend_class_entry *ce;                 ///< Its class.
    const zend_object_handlers *handlers; ///< Its behaviour.
    HashTable *properties;                ///< Its property table, owned; or NULL.
    zval properties_table[1];             ///< Its slots, which run on past the end of the struct.
};

#define IS_OBJ_WEAKLY_REFERENCED 0x80  ///< A `WeakReference` must hear of its end.
#define IS_OBJ_DESTRUCTOR_CALLED 0x100 ///< `dtor_obj` has run, or must not.
#define IS_OBJ_FREE_CALLED 0x200       ///< `free_obj` has begun.

#define BP_VAR_R 0     ///< To read: a missing property is a warning.
#define BP_VAR_W 1     ///< To write: a missing property is created.
#define BP_VAR_RW 2    ///< To do both: a warning, and it is created.
#define BP_VAR_IS 3    ///< To test: silent.
#define BP_VAR_UNSET 5 ///< To unset something inside it.

#define ZEND_PROPERTY_ISSET 0     ///< Asks `has_property` for `isset()`.
#define ZEND_PROPERTY_NOT_EMPTY 1 ///< For `!empty()`.
#define ZEND_PROPERTY_EXISTS 2    ///< For any value, null included.

/**
 * Every operation on an object goes through one of these. Start from a copy of
 * ::std_object_handlers. Objects and names are borrowed, and `cache_slot` is unused.
 */
struct _zend_object_handlers {
    /** How far into its block the zend_object lies. */
    int offset;
    /** Releases what the object holds, and calls zend_object_std_dtor(). */
    void (*free_obj)(zend_object *object);
    /** Runs the destructor. */
    void (*dtor_obj)(zend_object *object);
    /** Returns an owned copy. NULL forbids cloning. */
    zend_object *(*clone_obj)(zend_object *object);
    /** Returns a borrowed value; or `scratch`, filled with one that the caller owns. */
    zval *(*read_property)(zend_object *object, zend_string *name, int type, void **cache_slot,
                           zval *scratch);
    /** Stores `value`, which is shared. Returns the stored value, borrowed. */
    zval *(*write_property)(zend_object *object, zend_string *name, zval *value, void **cache_slot);
    /** Returns the property's own zval, borrowed, to change in place. NULL means "use read and
     *  write". The standard one returns NULL only after throwing. */
    zval *(*get_property_ptr_ptr)(zend_object *object, zend_string *name, int type,
                                  void **cache_slot);
    /** Answers the `ZEND_PROPERTY_` question `check`. */
    int (*has_property)(zend_object *object, zend_string *name, int check, void **cache_slot);
    /** Removes a property and releases its value. */
    void (*unset_property)(zend_object *object, zend_string *name, void **cache_slot);
    /** Returns all properties, borrowed. */
    HashTable *(*get_properties)(zend_object *object);
    /** Stores an owned value of `type` in `result`, or fails. */
    zend_result (*cast_object)(zend_object *object, zval *result, int type);
    /** Returns what dumps show: owned if it sets `*is_temporary`, and otherwise borrowed. */
    HashTable *(*get_debug_info)(zend_object *object, int *is_temporary);
    /** Says how to call the object, in three borrowed results, or fails. */
    zend_result (*get_closure)(zend_object *object, zend_class_entry **called_scope,
                               zend_function **function, zend_object **this_object,
                               bool check_only);
    /** Reports every count that the object owns, once: `*count` zvals at `*table`, and the table
     *  that it returns, which may be NULL. All are borrowed. The collector sees nothing else. */
    HashTable *(*get_gc)(zend_object *object, zval **table, int *count);
    /** `$left <=> $right`, where at least one is such an object. */
    int (*compare)(zval *left, zval *right);
};

/** How a plain PHP object behaves. */
MZV_API extern const zend_object_handlers std_object_handlers;

#define Z_OBJCE_P(zv) (MZV_LIVE(Z_OBJ_P(zv))->ce)          ///< Its class, borrowed.
#define Z_OBJ_HT_P(zv) (MZV_LIVE(Z_OBJ_P(zv))->handlers)   ///< Its handlers, borrowed.
#define Z_OBJ_HANDLER_P(zv, name) (Z_OBJ_HT_P(zv)->name)   ///< One of them.
#define Z_OBJ_HANDLE_P(zv) (MZV_LIVE(Z_OBJ_P(zv))->handle) ///< Its number.
/** Its property table, borrowed, and built if need be. */
#define Z_OBJPROP_P(zv) (Z_OBJ_HT_P(zv)->get_properties(Z_OBJ_P(zv)))

/** The elements of an array or the properties of an object, borrowed; NULL for any other type. */
static inline HashTable *mzv_table_of(const zval *zv) {
    if (Z_TYPE_P(zv) == IS_OBJECT) {
        return Z_OBJPROP_P(zv);
    }
    return Z_TYPE_P(zv) == IS_ARRAY ? Z_ARR_P(zv) : NULL;
}
#define HASH_OF(zv) mzv_table_of(zv) ///< See mzv_table_of().

/** @name Reading an object in a zval, not behind a pointer to one
 *  @{ */
/** As the macro whose name ends in `_P`. */
#define Z_OBJCE(zv) Z_OBJCE_P(&(zv))
#define Z_OBJ_HT(zv) Z_OBJ_HT_P(&(zv))
#define Z_OBJ_HANDLER(zv, name) Z_OBJ_HANDLER_P(&(zv), name)
#define Z_OBJ_HANDLE(zv) Z_OBJ_HANDLE_P(&(zv))
#define Z_OBJPROP(zv) Z_OBJPROP_P(&(zv))
/** @} */

/** The slot at the `offset` of a ::zend_property_info, borrowed. */
#define OBJ_PROP(object, offset) ((zval *)(void *)((char *)(object) + (offset)))
/** The slot with this number, borrowed. */
#define OBJ_PROP_NUM(object, number) ((object)->properties_table + (number))
/** The number of the slot at an offset. */
#define OBJ_PROP_TO_NUM(offset) (((offset)-offsetof(zend_object, properties_table)) / sizeof(zval))

/** Stores an object, which is shared. */
static inline void mzv_set_object_copy(zval *zv, zend_object *object) {
    GC_ADDREF(object);
    ZVAL_OBJ(zv, object);
}
#define ZVAL_OBJ_COPY(zv, object) mzv_set_object_copy(zv, object) ///< See mzv_set_object_copy().

/** Makes `zv` own a new object of `ce`, without calling a constructor. @return SUCCESS. */
MZV_API zend_result object_init_ex(zval *zv, zend_class_entry *ce);

/** Makes `zv` own a new `stdClass`. */
#define object_init(zv) ((void)object_init_ex(zv, zend_standard_class_def))

/** zval_ptr_dtor() for an object that is in no zval. `object` is taken. */
MZV_API void zend_object_release(zend_object *object);
#define OBJ_RELEASE(object) zend_object_release(object) ///< See zend_object_release().

/**
 * The first step of a `create_object`.
 *
 * @return An owned, zeroed block for a struct of `size` bytes that ends in a zend_object, and for
 *         the slots of `ce`. The engine frees it after `free_obj`.
 */
MZV_API void *zend_object_alloc(size_t size, const zend_class_entry *ce);

/** The second step: gives `object` its class, a handle and one count, which the caller owns. */
MZV_API void zend_object_std_init(zend_object *object, zend_class_entry *ce);

/** The third step: fills the slots with the class's initial values, which are shared. */
MZV_API void object_properties_init(zend_object *object, zend_class_entry *ce);

/** @return An owned object of `ce` after the first two steps, with its slots still unset. */
MZV_API zend_object *zend_objects_new(zend_class_entry *ce);

/** The standard `free_obj`: releases the dynamic properties, then the slots. */
MZV_API void zend_object_std_dtor(zend_object *object);

/** The standard `dtor_obj`: calls `__destruct`, which cannot see a pending exception. */
MZV_API void zend_objects_destroy_object(zend_object *object);

/** The standard `clone_obj`. @return An owned, shallow copy. */
MZV_API zend_object *zend_objects_clone_obj(zend_object *original);

/** Makes `copy` share each property of `original`, then calls `__clone`. Both are borrowed. */
MZV_API void zend_objects_clone_members(zend_object *copy, zend_object *original);

/** Calls `visit` with each live object, borrowed, by handle. It may make and free objects. */
MZV_API void mzv_each_object(void (*visit)(void *context, zend_object *object), void *context);

/** Runs the destructor of each live object that has not had it run, by handle. It frees none. */
MZV_API void mzv_call_all_destructors(void);

/** Stops the destructors of all live objects from ever running, as PHP does after a fatal error. */
MZV_API void mzv_skip_all_destructors(void);

MZV_END_DECLARATIONS

#endif
