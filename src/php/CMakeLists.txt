# The interpreter: a client of the debug library, and no part of either library.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(minizval_php STATIC ${sources})
minizval_warnings(minizval_php)
target_include_directories(minizval_php
  PUBLIC "${PROJECT_SOURCE_DIR}/src"
  PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_options(minizval_php PRIVATE -fno-strict-aliasing)
find_package(Threads REQUIRED)
target_link_libraries(minizval_php PUBLIC minizval::debug PRIVATE Threads::Threads m)

# Each list of names becomes the lines of an array in program/left_out.c.
foreach(kind functions classes constants)
  set(list_file "${CMAKE_CURRENT_SOURCE_DIR}/program/php_names/${kind}.txt")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${list_file}")
  file(READ "${list_file}" names)
  string(REGEX REPLACE "([^ \n]+)[ \n]*" "\"\\1\",\n" names "${names}")
  file(CONFIGURE OUTPUT "php_names/${kind}.inc" CONTENT "${names}")
endforeach()
