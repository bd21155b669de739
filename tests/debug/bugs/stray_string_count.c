/* One of many counts of a string is not given back, and no release says whose it is. */
#include "case.h"

static void setup(void) {}

static void run(void) {
    zend_string *word = zend_string_init(ZEND_STRL("word"), false);
    zend_string_addref(word);
    zend_string_release(word);
    zend_string_addref(word);
    zend_string_release(word);
    zend_string_addref(word);
    zend_string_release(word);
    zend_string_addref(word); /* blamed */
    zend_string_addref(word);
    zend_string_release(word);
    zend_string_addref(word);
    zend_string_release(word);
    zend_string_addref(word);
    zend_string_release(word);
    zend_string_release(word);
}

/* says: or else this one */
/* says: (not shown:  */
