# inkfield_transport: reliable, ordered and optionally encrypted messages over UDP.
pkg_check_modules(transport_packages REQUIRED IMPORTED_TARGET GLOBAL libenet libsodium)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(inkfield_transport STATIC ${sources})
target_include_directories(inkfield_transport PUBLIC include)
target_link_libraries(inkfield_transport
  PUBLIC inkfield::static PRIVATE PkgConfig::transport_packages Threads::Threads)
