# Each folder tests one part. Tests of real levels look in INK_ASSETS, and skip without it.
set(INK_ASSETS ${PROJECT_SOURCE_DIR}/../shared/assets CACHE PATH "Optional third-party test models")

# ink_test(NAME SOURCES ... LIBRARIES ...) builds a cmocka program and registers it.
function(ink_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES")
  add_executable(test_${name} ${test_SOURCES})
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(test_${name} PRIVATE
    INK_ASSETS="${INK_ASSETS}" INK_SOURCE="${PROJECT_SOURCE_DIR}")
  target_link_libraries(test_${name} PRIVATE ${test_LIBRARIES} inkfield::static cmocka)
  add_test(NAME ${name} COMMAND test_${name})
endfunction()

set(parts core view)
if(INK_PROGRAM)
  list(APPEND parts config model store gl console app bots fuzz transport)
endif()
foreach(part ${parts})
  add_subdirectory(${part})
endforeach()
