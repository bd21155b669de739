# A user's project. It gets libminizval from GIT_URL if that is set, and otherwise finds VERSION.
cmake_minimum_required(VERSION 3.25)
project(user LANGUAGES C CXX)

if(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(minizval GIT_REPOSITORY "${GIT_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(minizval)
else()
  find_package(minizval ${VERSION} EXACT REQUIRED)
endif()

function(add_program name source library)
  add_executable(${name} ${source})
  target_compile_options(${name} PRIVATE -Wall -Wextra -Werror)
  target_link_libraries(${name} PRIVATE ${library})
endfunction()

add_program(ordinary share.c minizval::minizval)
add_program(debug share.c minizval::debug)
add_program(ordinary_cpp caller.cpp minizval::minizval)
add_program(debug_cpp caller.cpp minizval::debug)
add_program(inspect inspect.c minizval::debug)
