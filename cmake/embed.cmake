# ink_embed(TARGET SYMBOL FILE) compiles FILE into TARGET as `const char SYMBOL[]`, ending in a
# zero byte, with its length in `const size_t SYMBOL_size`.
if(CMAKE_SCRIPT_MODE_FILE)
  file(READ ${INPUT} digits HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${digits}")
  file(WRITE ${OUTPUT} "#include <stddef.h>\nconst char ${SYMBOL}[] = \"${escaped}\";\n"
                       "const size_t ${SYMBOL}_size = sizeof ${SYMBOL} - 1;\n")
  return()
endif()

function(ink_embed target symbol file)
  get_filename_component(input ${file} ABSOLUTE)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded/${symbol}.c)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DINPUT=${input} -DOUTPUT=${output} -DSYMBOL=${symbol}
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${input}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()
