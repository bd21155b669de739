set(check "${CMAKE_CURRENT_SOURCE_DIR}/check-names")
add_test(NAME names.are_all_tested
         COMMAND "${check}" "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/tests")

# The check itself, on a header with one function that only a comment names.
set(sample "${CMAKE_CURRENT_BINARY_DIR}/sample")
file(WRITE "${sample}/include/api.h"
     "MZV_API void behind(void);\n#define USED() behind()\nMZV_API void forgotten(void);\n")
file(WRITE "${sample}/tests/test.c" "/* forgotten() */ USED();\n")
add_test(NAME names.finds_an_untested_one COMMAND "${check}" "${sample}/include" "${sample}/tests")
set_tests_properties(names.finds_an_untested_one PROPERTIES
                     PASS_REGULAR_EXPRESSION "no test names forgotten"
                     FAIL_REGULAR_EXPRESSION "names (behind|USED)")
