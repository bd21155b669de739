# Each NN_name.c is a lesson. It becomes the target lesson_NN and the program NN_name.

function(minizval_example target)
  minizval_warnings(${target})
  target_compile_options(${target} PRIVATE -O0 -g3) # So that gdb goes line by line, and knows macros.
endfunction()

add_library(lesson_support OBJECT support/helpers.c support/main.c)
minizval_example(lesson_support)
target_include_directories(lesson_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(lesson_support PUBLIC minizval::debug)

file(GLOB lessons CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" [0-9][0-9]_*.c)
foreach(source IN LISTS lessons)
  get_filename_component(name ${source} NAME_WE)
  string(SUBSTRING ${name} 0 2 number)
  add_executable(lesson_${number} ${source})
  minizval_example(lesson_${number})
  target_link_libraries(lesson_${number} PRIVATE lesson_support)
  set_target_properties(lesson_${number} PROPERTIES OUTPUT_NAME ${name})
endforeach()
target_compile_definitions(lesson_11 PRIVATE "PARTIAL_C=\"${PROJECT_SOURCE_DIR}/src/call/partial.c\"")

# It runs on either library. This one is built for the lessons anyway.
add_executable(tour tour.c)
minizval_example(tour)
target_link_libraries(tour PRIVATE minizval::debug)
