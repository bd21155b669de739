# PHP crashes, crawls or errs on these, so each .out is what libminizval must print.
file(GLOB cases CONFIGURE_DEPENDS *.out)
foreach(expected IN LISTS cases)
  get_filename_component(name "${expected}" NAME_WE)
  minizval_test_program(hard_${name} minizval::minizval ${name}.c)
  # Their fatal errors and timings go to stderr.
  minizval_output_test(hard.${name} hard "${expected}"
                       sh -c "\"$0\" 2>/dev/null" $<TARGET_FILE:hard_${name}>)
endforeach()

find_package(Threads REQUIRED)
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(CHECK QUIET check)
endif()
if(NOT CHECK_FOUND)
  return()
endif()

# The fixtures are those of tests/unit.
foreach(name collisions depth limits meddling overflow)
  minizval_test_program(hard_${name} fixture_minizval test_${name}.c)
  target_link_libraries(hard_${name} PRIVATE Threads::Threads)
  add_test(NAME hard.${name} COMMAND hard_${name})
  set_tests_properties(hard.${name} PROPERTIES LABELS hard)
endforeach()
add_test(NAME hard.meddling.stress COMMAND hard_meddling --stress)
set_tests_properties(hard.meddling.stress PROPERTIES LABELS hard)

# Only the debug library's events can show what happens to the table of interned strings.
minizval_test_program(hard_interning fixture_debug test_interning.c)
add_test(NAME hard.interning COMMAND hard_interning)
set_tests_properties(hard.interning PROPERTIES LABELS hard)
