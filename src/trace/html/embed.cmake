# cmake -DOUTPUT=FILE.c -P embed.cmake
#
# Puts the styles and scripts into page.html, and writes the result as the arrays of page.h.
# With -DPAGE=FILE.html it writes the page itself, its {{title}} and {{trace}} still blank.
cmake_minimum_required(VERSION 3.25)

set(folder "${CMAKE_CURRENT_LIST_DIR}")

# Appends a module to `script`, after those that it imports. They all end up in one scope, so
# no two may declare the same name.
function(append_module name)
  if(name IN_LIST appended)
    return()
  endif()
  list(APPEND appended "${name}")
  file(READ "${folder}/scripts/${name}" text)
  set(import "\nimport {[^}]*} from \"\\./([a-z_]+\\.js)\";")
  while(text MATCHES "${import}")
    string(REPLACE "${CMAKE_MATCH_0}" "" text "${text}")
    append_module("${CMAKE_MATCH_1}")
  endwhile()
  string(REPLACE "\nexport " "\n" text "${text}")
  string(APPEND script "\n// ${name}\n${text}")
  return(PROPAGATE script appended)
endfunction()

# Appends to `code` an array that holds `text`. A string literal may not be this long in ISO C.
function(append_array name text)
  string(HEX "${text}" digits)
  string(REPEAT "." 32 line)
  string(REGEX REPLACE "${line}" "\\0\n" digits "${digits}")
  string(REGEX REPLACE "[0-9a-f][0-9a-f]" "0x\\0," bytes "${digits}")
  string(APPEND code "\nconst unsigned char mzv_page_${name}[] = {\n${bytes}0};\n")
  return(PROPAGATE code)
endfunction()

file(READ "${folder}/page.html" page)
while(page MATCHES "<link rel=\"stylesheet\" href=\"([^\"]+)\" />")
  file(READ "${folder}/${CMAKE_MATCH_1}" style)
  string(REPLACE "${CMAKE_MATCH_0}" "<style>\n${style}</style>" page "${page}")
endwhile()
append_module(main.js)
string(REPLACE " src=\"scripts/main.js\">" ">${script}" page "${page}")

if(PAGE)
  file(WRITE "${PAGE}" "${page}")
  return()
endif()

if(NOT page MATCHES "^(.*){{title}}(.*){{trace}}(.*)$")
  message(FATAL_ERROR "page.html needs a {{title}} and, after it, a {{trace}}")
endif()
set(code "/* Made by src/trace/html/embed.cmake. */\n#include \"trace/html/page.h\"\n")
append_array(before_title "${CMAKE_MATCH_1}")
append_array(before_trace "${CMAKE_MATCH_2}")
append_array(after_trace "${CMAKE_MATCH_3}")
file(WRITE "${OUTPUT}" "${code}")
