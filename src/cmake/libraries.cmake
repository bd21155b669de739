# The two libraries, built from one source: minizval::minizval and minizval::debug.

function(minizval_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra)
endfunction()

function(minizval_sources result)
  list(TRANSFORM ARGN REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0/*.c" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

function(minizval_add_library target export_name file_name)
  add_library(${target} ${ARGN})
  add_library(minizval::${export_name} ALIAS ${target})
  minizval_warnings(${target})
  target_compile_features(${target} PUBLIC c_std_11)
  target_include_directories(${target}
    PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
           "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>"
    PRIVATE "${PROJECT_SOURCE_DIR}/src")
  # Every heap value is also read as a zend_refcounted, which strict aliasing would forbid.
  target_compile_options(${target} PRIVATE -fno-strict-aliasing -fno-semantic-interposition -fno-plt)
  target_link_libraries(${target} PRIVATE m)
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${export_name}
    OUTPUT_NAME ${file_name}
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}
    C_EXTENSIONS ON
    C_VISIBILITY_PRESET hidden
    POSITION_INDEPENDENT_CODE ON)
endfunction()

minizval_sources(core base value array gc object ops call engine)
minizval_sources(debugging debug trace)

set(ordinary_sources ${core})
list(FILTER ordinary_sources EXCLUDE REGEX "/src/base/events\\.c$")
minizval_add_library(minizval minizval minizval ${ordinary_sources})
# Small files would otherwise cost a call at each step. An archive is left as plain machine code,
# which any compiler can link.
if(BUILD_SHARED_LIBS)
  set_target_properties(minizval PROPERTIES INTERPROCEDURAL_OPTIMIZATION_RELEASE ON)
endif()

set(debug_sources ${core} ${debugging})
list(FILTER debug_sources EXCLUDE REGEX "/src/engine/engine\\.c$")
minizval_add_library(minizval_debug debug minizval-debug ${debug_sources})
target_compile_definitions(minizval_debug PUBLIC MZV_DEBUG)
# A report needs the caller's line numbers, and a tail call would take its frame off the stack.
set(MINIZVAL_DEBUG_FLAGS -g -fno-optimize-sibling-calls)
target_compile_options(minizval_debug PUBLIC ${MINIZVAL_DEBUG_FLAGS})

# What a static link of the debug library needs, for its pkg-config file.
set(MINIZVAL_DEBUG_LINK_FLAGS -lm)
foreach(folder debug trace trace/html)
  include("${PROJECT_SOURCE_DIR}/src/${folder}/settings.cmake" OPTIONAL)
endforeach()
