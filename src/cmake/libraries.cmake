# The two libraries, built from one source: minizval::minizval and minizval::debug.

# A project that builds this one hands down its own warnings and -Werror, which must not stop it.
function(minizval_warnings target)
  if(PROJECT_IS_TOP_LEVEL)
    target_compile_options(${target} PRIVATE -Wall -Wextra)
  else()
    target_compile_options(${target} PRIVATE -w)
  endif()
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
  # A public C feature would stop a project that enables only C++.
  target_compile_features(${target} PRIVATE c_std_11)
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
    POSITION_INDEPENDENT_CODE ON
    UNITY_BUILD OFF)
  if(NOT PROJECT_IS_TOP_LEVEL)
    set_target_properties(${target} PROPERTIES SYSTEM ON)
    if(NOT MINIZVAL_INSTALL)
      # It is built only if something links it.
      set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
  endif()
endfunction()

minizval_sources(core base value array gc object ops call engine)

set(ordinary_sources ${core})
list(FILTER ordinary_sources EXCLUDE REGEX "/src/base/events\\.c$")
minizval_add_library(minizval minizval minizval ${ordinary_sources})
# Small files would otherwise cost a call at each step. An archive is left as plain machine code,
# which any compiler can link.
if(BUILD_SHARED_LIBS)
  set_target_properties(minizval PROPERTIES INTERPROCEDURAL_OPTIMIZATION_RELEASE ON)
endif()
set(MINIZVAL_ORDINARY_FLAGS "")
if(MINIZVAL_LOADABLE)
  target_compile_definitions(minizval PUBLIC MZV_LOADABLE)
  set(MINIZVAL_ORDINARY_FLAGS -DMZV_LOADABLE)
endif()

minizval_sources(debugging debug trace)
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
  include("${PROJECT_SOURCE_DIR}/src/${folder}/settings.cmake")
endforeach()
