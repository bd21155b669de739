# The command as its users meet it: through files, pipes and a pseudo-terminal.
if(NOT TARGET minizval_command)
  return()
endif()
add_subdirectory(../php/builtins builtins)

find_package(Python3 3.11 COMPONENTS Interpreter)
if(NOT Python3_FOUND)
  return()
endif()

file(GLOB suites CONFIGURE_DEPENDS test_*.py)
foreach(suite IN LISTS suites)
  get_filename_component(name "${suite}" NAME_WE)
  string(REPLACE test_ cli/ label ${name})
  add_test(NAME ${label} COMMAND Python3::Interpreter -B -m unittest ${name}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(${label} PROPERTIES
    LABELS cli
    ENVIRONMENT "MINIZVAL=$<TARGET_FILE:minizval_command>")
endforeach()
