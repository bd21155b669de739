set(check "${CMAKE_CURRENT_SOURCE_DIR}/check-layers")
foreach(library minizval minizval_debug)
  add_test(NAME layers.${library} COMMAND_EXPAND_LISTS
           COMMAND "${check}" "${PROJECT_SOURCE_DIR}/src" "$<TARGET_OBJECTS:${library}>")
endforeach()

# The check itself, on a tree that has a circle.
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/circle/base/low.c" "#include \"gc/high.h\"\n")
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/circle/gc/high.h" "")
add_test(NAME layers.finds_a_circle COMMAND_EXPAND_LISTS
         COMMAND "${check}" "${CMAKE_CURRENT_BINARY_DIR}/circle" "$<TARGET_OBJECTS:minizval>")
set_tests_properties(layers.finds_a_circle PROPERTIES
                     PASS_REGULAR_EXPRESSION "base uses gc/high.h from the later layer gc")
