# Each folder with a CMakeLists.txt adds its own tests. Labels: "unit" and "case" are C programs
# on either library, and "valgrind" is the same under memcheck.
set(MINIZVAL_SUPPORT "${CMAKE_CURRENT_SOURCE_DIR}/support")

find_program(VALGRIND valgrind)
find_package(Python3 3.11 QUIET COMPONENTS Interpreter)
if(NOT VALGRIND)
  message(WARNING "The runs under memcheck are left out: they need valgrind.")
endif()
if(NOT Python3_FOUND)
  message(WARNING "Some tests of the command, the views and the manual are left out: "
                  "they need Python 3.11.")
endif()
if(NOT MINIZVAL_HAS_LIBBACKTRACE)
  message(WARNING "Tests of the lines that reports name are left out: they need libbacktrace.")
endif()

if(VALGRIND AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize" AND NOT MINIZVAL_FUZZ)
  set(MINIZVAL_MEMCHECK "${VALGRIND}" --quiet --error-exitcode=99 --leak-check=full
                        --errors-for-leak-kinds=definite,indirect)
endif()

# A program that includes case.h, linked to `library`.
function(minizval_test_program target library)
  add_executable(${target} ${ARGN})
  minizval_warnings(${target})
  target_include_directories(${target} PRIVATE "${MINIZVAL_SUPPORT}")
  target_link_libraries(${target} PRIVATE ${library} m)
endfunction()

# A test that the command after `expected` exits with 0, prints that file, and nothing on stderr.
function(minizval_output_test name label expected)
  add_test(NAME ${name} COMMAND "${MINIZVAL_SUPPORT}/expect-output" "${expected}" ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS ${label})
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(folder IN LISTS folders)
  get_filename_component(folder "${folder}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()

if(MINIZVAL_FUZZ)
  add_custom_target(fuzzers)
  file(GLOB_RECURSE fuzzers CONFIGURE_DEPENDS fuzz_*.c)
  foreach(source IN LISTS fuzzers)
    get_filename_component(name "${source}" NAME_WE)
    if(source MATCHES "/tests/php/[^/]*$")
      minizval_test_program(${name} minizval_php "${source}")
      target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/src")
    else()
      minizval_test_program(${name} minizval::minizval "${source}")
    endif()
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers ${name})
  endforeach()
endif()
