# The transport, and servers and clients as processes, all on loopback.
ink_test(transport SOURCES main.c keys.c links.c sockets.c ../model/scratch.c
         LIBRARIES inkfield_transport PkgConfig::transport_packages)
target_include_directories(test_transport PRIVATE ${PROJECT_SOURCE_DIR}/modules/transport)

foreach(topic serving crowd players)
  ink_test(${topic} SOURCES ${topic}.c process.c ../console/dialogue.c ../model/scratch.c
           LIBRARIES inkfield_app)
  target_compile_definitions(test_${topic} PRIVATE INK_PROGRAM_PATH="$<TARGET_FILE:inkfield>")
  add_dependencies(test_${topic} inkfield)
endforeach()
target_compile_definitions(test_serving PRIVATE _GNU_SOURCE) # for prlimit

# Compiled here so that it stays in step, and so that clang-tidy knows its flags.
add_library(transport_fuzz_entry OBJECT ../fuzz/transport.c)
target_include_directories(transport_fuzz_entry PRIVATE
  ${PROJECT_SOURCE_DIR}/modules/transport ${PROJECT_SOURCE_DIR}/app)
target_link_libraries(transport_fuzz_entry PRIVATE inkfield_transport PkgConfig::transport_packages)
