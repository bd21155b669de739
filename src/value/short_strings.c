/*
 * The empty string and the 256 strings of one byte. They are interned from compile time on, with
 * their hashes. Nothing writes to them, so all threads share them.
 */
#include "value/string_hash.h"

/* A zend_string with room in `val` for a byte and its NUL. */
typedef struct {
    zend_refcounted_h gc;
    zend_ulong h;
    size_t len;
    unsigned char val[8];
} short_string;

enum {
    PERMANENT_STRING =
        IS_STRING | GC_NOT_COLLECTABLE | IS_STR_INTERNED | IS_STR_PERSISTENT | IS_STR_PERMANENT
};

// clang-format off
#define ONE(byte) {{1, {PERMANENT_STRING}}, MZV_HASH_STEP(MZV_HASH_START, byte) | MZV_HASH_MARK, 1, {byte}}
#define FOUR(from) ONE(from), ONE((from) + 1), ONE((from) + 2), ONE((from) + 3)
#define SIXTEEN(from) FOUR(from), FOUR((from) + 4), FOUR((from) + 8), FOUR((from) + 12)
#define SIXTY_FOUR(from) SIXTEEN(from), SIXTEEN((from) + 16), SIXTEEN((from) + 32), SIXTEEN((from) + 48)
// clang-format on

static short_string one_byte[] = {SIXTY_FOUR(0), SIXTY_FOUR(64), SIXTY_FOUR(128), SIXTY_FOUR(192)};
static short_string empty = {{1, {PERMANENT_STRING}}, MZV_HASH_START | MZV_HASH_MARK, 0, {0}};

zend_string *const zend_empty_string = (zend_string *)&empty;

zend_string *mzv_one_byte_string(unsigned char byte) { return (zend_string *)&one_byte[byte]; }
