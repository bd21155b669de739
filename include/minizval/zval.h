/**
 * @file
 * The zval: any PHP value in 16 bytes.
 *
 *     +---------------------------+------+-------+-------+---------------+
 *     | value                     | type | flags | extra | u2            |
 *     | a number, or a pointer    |        u1            | the slot's own|
 *     +---------------------------+------+-------+-------+---------------+
 *      8 bytes                      1      1       2       4
 *
 * A zval is a slot, never an allocation of its own: it sits on the C stack, in a bucket or in an
 * object. Null, booleans and numbers fit in it. Everything else lives on the heap behind a
 * ::zend_refcounted_h, and the zval owns one count of it.
 *
 * `Z_X(zv)` reads a zval and `Z_X_P(zv)` a pointer to one. They change no count, so what they
 * give is borrowed. `ZVAL_X(zv, ...)` fills a zval. It overwrites without releasing what was there.
 */
#ifndef MINIZVAL_ZVAL_H
#define MINIZVAL_ZVAL_H

#include <minizval/events.h>

MZV_BEGIN_DECLARATIONS

/** The first 8 bytes of every value on the heap. */
typedef struct _zend_refcounted_h {
    uint32_t refcount; ///< How many owners it has.
    union {
        uint32_t type_info; ///< From the low end: 4 bits of type, 6 of flags, 22 for the collector.
    } u;                    ///< A union, so that the field has PHP's name.
} zend_refcounted_h;

/** Any value on the heap, seen through the header that they all begin with. `may_alias` tells the
 *  optimiser that a write through this type can change a string, an array or an object. */
struct __attribute__((may_alias)) _zend_refcounted {
    zend_refcounted_h gc; ///< The header.
};

/** The payload of a zval. The type says which member is meaningful. */
typedef union _zend_value {
    zend_long lval;           ///< ::IS_LONG
    double dval;              ///< ::IS_DOUBLE
    zend_refcounted *counted; ///< Any of the next five.
    zend_string *str;         ///< ::IS_STRING
    zend_array *arr;          ///< ::IS_ARRAY
    zend_object *obj;         ///< ::IS_OBJECT
    zend_resource *res;       ///< ::IS_RESOURCE
    zend_reference *ref;      ///< ::IS_REFERENCE
    zval *zv;                 ///< ::IS_INDIRECT
    void *ptr;                ///< ::IS_PTR
} zend_value;

/** A value and its type. */
struct _zval_struct {
    zend_value value; ///< The payload.
    union {
        uint32_t type_info; ///< The three fields of `v` as one word.
        struct {
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
            uint8_t type;       ///< An `IS_` constant.
            uint8_t type_flags; ///< ::IS_TYPE_REFCOUNTED and ::IS_TYPE_COLLECTABLE.
            union {
                uint16_t extra; ///< Unused.
            } u;                ///< Padding with a name.
#else
            union {
                uint16_t extra;
            } u;
            uint8_t type_flags;
            uint8_t type;
#endif
        } v; ///< The word, field by field.
    } u1;    ///< Belongs to the value, and is copied with it.
    union {
        uint32_t next;     ///< In a bucket: the next bucket of the chain.
        uint32_t num_args; ///< In a frame's `This`: the number of arguments.
        uint32_t extra;    ///< Anywhere else: whatever the slot's owner likes.
    } u2;                  ///< Belongs to the slot, and is not copied.
};

#define IS_UNDEF 0      ///< No value: an unset variable, or a hole in an array.
#define IS_NULL 1       ///< `null`
#define IS_FALSE 2      ///< `false`, which needs no payload.
#define IS_TRUE 3       ///< `true`
#define IS_LONG 4       ///< `int`
#define IS_DOUBLE 5     ///< `float`
#define IS_STRING 6     ///< `string`
#define IS_ARRAY 7      ///< `array`
#define IS_OBJECT 8     ///< `object`
#define IS_RESOURCE 9   ///< `resource`
#define IS_REFERENCE 10 ///< A box shared by `&`.
#define IS_INDIRECT 12  ///< A pointer to another zval, which it does not own.
#define IS_PTR 13       ///< A C pointer, for tables that are not PHP arrays.
#define _IS_BOOL 18     ///< Never stored: asks `cast_object` for either boolean.
#define _IS_NUMBER 19   ///< Never stored: asks `cast_object` for an int or a float.

#define IS_TYPE_REFCOUNTED 1  ///< The zval owns a count. Not so for interned or immutable values.
#define IS_TYPE_COLLECTABLE 2 ///< The value can be part of a cycle.

#define Z_TYPE_FLAGS_SHIFT 8 ///< Where the flags lie in `type_info`.

/** @name A type and its flags, as stored in `type_info`
 *  @{ */
/** The type with ::IS_TYPE_REFCOUNTED, and ::IS_TYPE_COLLECTABLE if it can hold other values. */
#define IS_STRING_EX 0x106
#define IS_ARRAY_EX 0x307
#define IS_OBJECT_EX 0x308
#define IS_RESOURCE_EX 0x109
#define IS_REFERENCE_EX 0x30a
/** @} */

#define GC_NOT_COLLECTABLE 0x10 ///< Never enters the root buffer.
#define GC_PROTECTED 0x20       ///< Being walked: meeting it again means recursion.
#define GC_IMMUTABLE 0x40       ///< Never written and never counted.
#define GC_PERSISTENT 0x80      ///< Allocated by `malloc`, not emalloc().

#define GC_TYPE_MASK 0xfU    ///< The type's bits in the header.
#define GC_FLAGS_MASK 0x3f0U ///< The flags' bits in the header.
#define GC_INFO_SHIFT 10     ///< Where the collector's bits begin.

/** The header's second word. Assignable. */
#define GC_TYPE_INFO(counted) ((counted)->gc.u.type_info)
/** The type of a heap value, as an `IS_` constant. */
#define GC_TYPE(counted) ((uint8_t)(GC_TYPE_INFO(counted) & GC_TYPE_MASK))
/** The `GC_` flags of a heap value. */
#define GC_FLAGS(counted) (GC_TYPE_INFO(counted) & GC_FLAGS_MASK)
/** Its colour and its place in the root buffer. Zero if it is not buffered. */
#define GC_INFO(counted) (GC_TYPE_INFO(counted) >> GC_INFO_SHIFT)
/** Sets flags in the header. */
#define GC_ADD_FLAGS(counted, flags) ((void)(GC_TYPE_INFO(counted) |= (uint32_t)(flags)))
/** Clears flags in the header. */
#define GC_DEL_FLAGS(counted, flags) ((void)(GC_TYPE_INFO(counted) &= ~(uint32_t)(flags)))

#ifdef MZV_DEBUG
/** @cond */
static inline zval *mzv_as(const zval *zv, uint8_t type) {
    uint8_t found = zv ? zv->u1.v.type : IS_UNDEF;
    if (type == 0 ? found < IS_STRING || found > IS_REFERENCE : found != type) {
        MZV_EVENT(WRONG_TYPE, zv, NULL, type);
    }
    return (zval *)zv;
}
/** @endcond */
#define MZV_AS(zv, type) mzv_as(zv, type)
#else
/** The pointer `zv`. The debug library first checks its type; 0 allows any value on the heap. */
#define MZV_AS(zv, type) (zv)
#endif

#define Z_TYPE_INFO_P(zv) ((zv)->u1.type_info)       ///< Type and flags. Assignable.
#define Z_TYPE_P(zv) ((uint8_t)(zv)->u1.v.type)      ///< An `IS_` constant.
#define Z_TYPE_FLAGS_P(zv) ((zv)->u1.v.type_flags)   ///< The `IS_TYPE_` flags.
#define Z_NEXT_P(zv) ((zv)->u2.next)                 ///< The link of a hash chain.
#define Z_EXTRA_P(zv) ((zv)->u2.extra)               ///< The slot's spare word.
#define Z_ISUNDEF_P(zv) (Z_TYPE_P(zv) == IS_UNDEF)   ///< Whether the slot is empty.
#define Z_ISREF_P(zv) (Z_TYPE_P(zv) == IS_REFERENCE) ///< Whether it holds a reference.
#define Z_REFCOUNTED_P(zv) (Z_TYPE_FLAGS_P(zv) != 0) ///< Whether it owns a count.
/** Whether the value can be part of a cycle. */
#define Z_COLLECTABLE_P(zv) ((Z_TYPE_FLAGS_P(zv) & IS_TYPE_COLLECTABLE) != 0)

#define Z_LVAL_P(zv) (MZV_AS(zv, IS_LONG)->value.lval)           ///< The integer.
#define Z_DVAL_P(zv) (MZV_AS(zv, IS_DOUBLE)->value.dval)         ///< The float.
#define Z_STR_P(zv) (MZV_AS(zv, IS_STRING)->value.str)           ///< The string, borrowed.
#define Z_ARR_P(zv) (MZV_AS(zv, IS_ARRAY)->value.arr)            ///< The array, borrowed.
#define Z_ARRVAL_P(zv) Z_ARR_P(zv)                               ///< The same, as a ::HashTable.
#define Z_OBJ_P(zv) (MZV_AS(zv, IS_OBJECT)->value.obj)           ///< The object, borrowed.
#define Z_RES_P(zv) (MZV_AS(zv, IS_RESOURCE)->value.res)         ///< The resource, borrowed.
#define Z_REF_P(zv) (MZV_AS(zv, IS_REFERENCE)->value.ref)        ///< The reference, borrowed.
#define Z_INDIRECT_P(slot) (MZV_AS(slot, IS_INDIRECT)->value.zv) ///< The zval it points to.
#define Z_PTR_P(zv) ((zv)->value.ptr)                            ///< The C pointer.
#define Z_COUNTED_P(zv) (MZV_AS(zv, 0)->value.counted)           ///< Any heap value, borrowed.

/** @name Reading a zval, not a pointer to one
 *  @{ */
/** As the macro whose name ends in `_P`. */
#define Z_TYPE_INFO(zv) Z_TYPE_INFO_P(&(zv))
#define Z_TYPE(zv) Z_TYPE_P(&(zv))
#define Z_TYPE_FLAGS(zv) Z_TYPE_FLAGS_P(&(zv))
#define Z_NEXT(zv) Z_NEXT_P(&(zv))
#define Z_EXTRA(zv) Z_EXTRA_P(&(zv))
#define Z_ISUNDEF(zv) Z_ISUNDEF_P(&(zv))
#define Z_ISREF(zv) Z_ISREF_P(&(zv))
#define Z_REFCOUNTED(zv) Z_REFCOUNTED_P(&(zv))
#define Z_COLLECTABLE(zv) Z_COLLECTABLE_P(&(zv))
#define Z_LVAL(zv) Z_LVAL_P(&(zv))
#define Z_DVAL(zv) Z_DVAL_P(&(zv))
#define Z_STR(zv) Z_STR_P(&(zv))
#define Z_ARR(zv) Z_ARR_P(&(zv))
#define Z_ARRVAL(zv) Z_ARRVAL_P(&(zv))
#define Z_OBJ(zv) Z_OBJ_P(&(zv))
#define Z_RES(zv) Z_RES_P(&(zv))
#define Z_REF(zv) Z_REF_P(&(zv))
#define Z_INDIRECT(zv) Z_INDIRECT_P(&(zv))
#define Z_PTR(zv) Z_PTR_P(&(zv))
#define Z_COUNTED(zv) Z_COUNTED_P(&(zv))
/** @} */

/** Stores a type that has no payload. */
static inline void mzv_set_type(zval *zv, uint32_t type) {
    MZV_ASSIGNING(zv, NULL);
    zv->u1.type_info = type;
}
#define ZVAL_UNDEF(zv) mzv_set_type(zv, IS_UNDEF) ///< Empties the slot.
#define ZVAL_NULL(zv) mzv_set_type(zv, IS_NULL)   ///< `$zv = null`
#define ZVAL_FALSE(zv) mzv_set_type(zv, IS_FALSE) ///< `$zv = false`
#define ZVAL_TRUE(zv) mzv_set_type(zv, IS_TRUE)   ///< `$zv = true`
/** `$zv = (bool)$truth` */
#define ZVAL_BOOL(zv, truth) mzv_set_type(zv, (truth) ? IS_TRUE : IS_FALSE)

/** Stores an integer. */
static inline void mzv_set_long(zval *zv, zend_long number) {
    MZV_ASSIGNING(zv, NULL);
    zv->value.lval = number;
    zv->u1.type_info = IS_LONG;
}
#define ZVAL_LONG(zv, number) mzv_set_long(zv, number) ///< See mzv_set_long().

/** Stores a float. */
static inline void mzv_set_double(zval *zv, double number) {
    MZV_ASSIGNING(zv, NULL);
    zv->value.dval = number;
    zv->u1.type_info = IS_DOUBLE;
}
#define ZVAL_DOUBLE(zv, number) mzv_set_double(zv, number) ///< See mzv_set_double().

/** Stores an array that is not immutable. `array` is taken. */
static inline void mzv_set_array(zval *zv, zend_array *array) {
    MZV_ASSIGNING(zv, array);
    zv->value.arr = array;
    zv->u1.type_info = IS_ARRAY_EX;
}
#define ZVAL_ARR(zv, array) mzv_set_array(zv, array) ///< See mzv_set_array().

/** Stores an object. `object` is taken. */
static inline void mzv_set_object(zval *zv, zend_object *object) {
    MZV_ASSIGNING(zv, object);
    zv->value.obj = object;
    zv->u1.type_info = IS_OBJECT_EX;
}
#define ZVAL_OBJ(zv, object) mzv_set_object(zv, object) ///< See mzv_set_object().

/** Stores a resource. `resource` is taken. */
static inline void mzv_set_resource(zval *zv, zend_resource *resource) {
    MZV_ASSIGNING(zv, resource);
    zv->value.res = resource;
    zv->u1.type_info = IS_RESOURCE_EX;
}
#define ZVAL_RES(zv, resource) mzv_set_resource(zv, resource) ///< See mzv_set_resource().

/** Stores a reference. `reference` is taken. */
static inline void mzv_set_reference(zval *zv, zend_reference *reference) {
    MZV_ASSIGNING(zv, reference);
    zv->value.ref = reference;
    zv->u1.type_info = IS_REFERENCE_EX;
}
#define ZVAL_REF(zv, reference) mzv_set_reference(zv, reference) ///< See mzv_set_reference().

/** Points `zv` at another zval. `target` is borrowed, and must outlive it. */
static inline void mzv_set_indirect(zval *zv, zval *target) {
    zv->value.zv = target;
    zv->u1.type_info = IS_INDIRECT;
}
#define ZVAL_INDIRECT(zv, target) mzv_set_indirect(zv, target) ///< See mzv_set_indirect().

/** Stores a C pointer, which the engine neither counts nor frees. */
static inline void mzv_set_pointer(zval *zv, void *pointer) {
    zv->value.ptr = pointer;
    zv->u1.type_info = IS_PTR;
}
#define ZVAL_PTR(zv, pointer) mzv_set_pointer(zv, pointer) ///< See mzv_set_pointer().

/* A null or a boolean has no payload, and copying that unset word is harmless. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
/** Moves a value: no count changes, so only one of the two zvals may be released. */
static inline void mzv_move(zval *to, const zval *from) {
    MZV_ASSIGNING(to, Z_REFCOUNTED_P(from) ? from->value.counted : NULL);
    to->value = from->value;
    to->u1.type_info = from->u1.type_info; /* u2 stays: it may link a hash chain. */
}
#pragma GCC diagnostic pop
#define ZVAL_COPY_VALUE(to, from) mzv_move(to, from) ///< See mzv_move().

/** Moves the pointer `zv` to the zval it stands for, if it is ::IS_INDIRECT. */
#define ZVAL_DEINDIRECT(zv) ((void)((zv) = Z_TYPE_P(zv) == IS_INDIRECT ? Z_INDIRECT_P(zv) : (zv)))

MZV_END_DECLARATIONS

#endif
