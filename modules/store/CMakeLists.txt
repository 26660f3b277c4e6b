# inkfield_store: world files.
pkg_check_modules(store_packages REQUIRED IMPORTED_TARGET GLOBAL sqlite3 libzstd libxxhash)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(inkfield_store STATIC ${sources})
target_include_directories(inkfield_store PUBLIC include)
target_link_libraries(inkfield_store PUBLIC inkfield::static PRIVATE PkgConfig::store_packages)
