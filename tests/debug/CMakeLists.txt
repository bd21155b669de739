# Each program in bugs/ has one ownership bug, which its report must explain. The suites test what a
# program can ask. .ci/steps/40-reports builds the programs in other ways too.
find_package(Threads REQUIRED)
add_library(exit_on_abort OBJECT exit_on_abort.c)

if(MINIZVAL_HAS_LIBBACKTRACE)
  file(GLOB programs CONFIGURE_DEPENDS bugs/*.c)
endif()
foreach(source IN LISTS programs)
  get_filename_component(name "${source}" NAME_WE)
  minizval_test_program(bug_${name} minizval::debug "${source}")
  target_link_libraries(bug_${name} PRIVATE exit_on_abort Threads::Threads)
  add_test(NAME debug.bugs.${name}
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/expect-report" "${source}" $<TARGET_FILE:bug_${name}>)
  set_tests_properties(debug.bugs.${name} PROPERTIES LABELS debug)
endforeach()

# With no debug information a report gives an address.
minizval_test_program(bug_stripped minizval::debug bugs/extra_count.c)
target_link_options(bug_stripped PRIVATE -s)
add_test(NAME debug.stripped COMMAND bug_stripped)
set_tests_properties(debug.stripped PROPERTIES LABELS debug PASS_REGULAR_EXPRESSION
                     "> bug_stripped\\+0x[0-9a-f]+.*count taken")

if(MINIZVAL_MEMCHECK AND TARGET bug_written_after_free)
  add_test(NAME debug.poison COMMAND "${VALGRIND}" --quiet --exit-on-first-error=yes
                                     --error-exitcode=1 $<TARGET_FILE:bug_written_after_free>)
  set_tests_properties(debug.poison PROPERTIES LABELS valgrind PASS_REGULAR_EXPRESSION
                       "Invalid write of size 1\n[^\n]*written_after_free.c:9")
endif()

find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(CHECK QUIET check)
endif()
if(CHECK_FOUND AND MINIZVAL_HAS_LIBBACKTRACE)
  file(GLOB suites CONFIGURE_DEPENDS test_*.c)
endif()
foreach(source IN LISTS suites)
  get_filename_component(name "${source}" NAME_WE)
  string(REPLACE "test_" "" name ${name})
  minizval_test_program(debug_${name} fixture_debug "${source}")
  target_link_libraries(debug_${name} PRIVATE Threads::Threads)
  add_test(NAME debug.${name} COMMAND debug_${name})
  set_tests_properties(debug.${name} PROPERTIES LABELS debug FAIL_REGULAR_EXPRESSION "minizval: ")
endforeach()
