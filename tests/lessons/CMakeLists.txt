# A lesson asserts what it states and fails if it leaks, so running it is a test.
if(NOT TARGET tour)
  return()
endif()

minizval_output_test(lessons.tour lessons "${CMAKE_CURRENT_SOURCE_DIR}/tour.out" $<TARGET_FILE:tour>)

get_property(targets DIRECTORY "${PROJECT_SOURCE_DIR}/examples" PROPERTY BUILDSYSTEM_TARGETS)
list(FILTER targets INCLUDE REGEX "^lesson_[0-9]+$")
foreach(target IN LISTS targets)
  string(REPLACE "lesson_" "lessons." name ${target})
  add_test(NAME ${name} COMMAND ${target} --text -)
  set_tests_properties(${name} PROPERTIES LABELS lessons)
  if(MINIZVAL_MEMCHECK)
    add_test(NAME ${name}.valgrind COMMAND ${MINIZVAL_MEMCHECK} $<TARGET_FILE:${target}> --text -)
    set_tests_properties(${name}.valgrind PROPERTIES LABELS valgrind)
  endif()
endforeach()

find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
if(Python3_FOUND)
  add_test(NAME lessons.form_and_arguments
           COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/test_lessons.py"
                   "${PROJECT_BINARY_DIR}")
  set_tests_properties(lessons.form_and_arguments PROPERTIES LABELS lessons)
endif()
