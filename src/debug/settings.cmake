# What the debug library needs to name source lines.
include(CheckCSourceCompiles)
include(CMakePushCheckState)

# Histories follow frame pointers. gcc 12's libbacktrace and valgrind 3.19 misread the DWARF 5
# that clang writes.
set(line_flags -gdwarf-4 -fno-omit-frame-pointer)
target_compile_options(minizval_debug PUBLIC ${line_flags})
list(APPEND MINIZVAL_DEBUG_FLAGS ${line_flags})

set(line_libraries -pthread)
list(APPEND line_libraries ${CMAKE_DL_LIBS})

# It comes with gcc, in a folder that clang searches too.
cmake_push_check_state(RESET)
set(CMAKE_REQUIRED_LIBRARIES backtrace)
set(CMAKE_REQUIRED_QUIET ON)
check_c_source_compiles(
  "int backtrace_pcinfo(void); int main(void) { return backtrace_pcinfo(); }"
  MINIZVAL_HAS_LIBBACKTRACE)
cmake_pop_check_state()
if(MINIZVAL_HAS_LIBBACKTRACE)
  target_compile_definitions(minizval_debug PRIVATE MZV_HAS_LIBBACKTRACE)
  list(APPEND line_libraries backtrace)
  target_link_options(minizval_debug PRIVATE LINKER:--exclude-libs,libbacktrace.a)
else()
  message(STATUS "libbacktrace is missing: reports will give addresses for addr2line, not lines")
endif()

target_link_libraries(minizval_debug PRIVATE ${line_libraries})
list(TRANSFORM line_libraries PREPEND -l REGEX "^[^-]")
list(APPEND MINIZVAL_DEBUG_LINK_FLAGS ${line_libraries})

# Only the program's own assignments belong in a history.
target_compile_definitions(minizval_debug PRIVATE MZV_BUILDING_DEBUG_LIBRARY)
