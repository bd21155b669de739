# Reading fenced code out of Markdown. Text is always quoted, or CMake would split it at each ";".

# Cuts the variable `text` up to the end of its first fence in `language`. Sets `words` to the rest
# of the opening line and `body` to the contents, or unsets `body` if there is no such fence.
function(minizval_take_fence text language words body)
  unset(${body} PARENT_SCOPE)
  if(NOT "${${text}}" MATCHES "\n```${language}( [^\n]*)?\n(.*)")
    return()
  endif()
  set(${words} "${CMAKE_MATCH_1}" PARENT_SCOPE)
  set(inside "${CMAKE_MATCH_2}")
  string(FIND "\n${inside}" "\n```" length)
  if(length EQUAL -1)
    message(FATAL_ERROR "A ```${language} fence in the manual is never closed")
  endif()
  string(SUBSTRING "${inside}" 0 ${length} contents)
  math(EXPR end "${length} + 3")
  string(SUBSTRING "${inside}" ${end} -1 after)
  set(${body} "${contents}" PARENT_SCOPE)
  set(${text} "${after}" PARENT_SCOPE)
endfunction()

# So that editing a page does not rebuild all of its programs.
function(minizval_write_if_changed path text)
  file(WRITE "${path}.new" "${text}")
  file(COPY_FILE "${path}.new" "${path}" ONLY_IF_DIFFERENT)
endfunction()
