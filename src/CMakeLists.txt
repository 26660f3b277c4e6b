# The core, as inkfield::static and inkfield::shared.
include(GNUInstallDirs)

find_path(INK_XXHASH_DIR xxhash.h)
if(NOT INK_XXHASH_DIR)
  message(FATAL_ERROR "xxhash.h was not found. Install xxHash (Debian: libxxhash-dev), "
                      "or name its folder with -DINK_XXHASH_DIR=...")
endif()
# A copy of the one header, so that a cross build sees nothing else of the folder that it is in.
configure_file(${INK_XXHASH_DIR}/xxhash.h ${CMAKE_CURRENT_BINARY_DIR}/xxhash/xxhash.h COPYONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(inkfield_objects OBJECT ${sources})
target_include_directories(inkfield_objects PRIVATE . ../include)
target_include_directories(inkfield_objects SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/xxhash)
target_compile_definitions(inkfield_objects PRIVATE INK_BUILDING_SHARED)
set_target_properties(inkfield_objects PROPERTIES
  C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
if(NOT MSVC)
  target_compile_options(inkfield_objects PRIVATE -Wpedantic)
  # The plain kernels are what the vector ones are tested and measured against.
  set_source_files_properties(paint/kernel/scalar.c PROPERTIES
    COMPILE_OPTIONS "-fno-tree-vectorize;-fno-tree-slp-vectorize")
endif()

get_property(has_shared GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
set(kinds static)
if(has_shared)
  list(APPEND kinds shared)
endif()
foreach(kind ${kinds})
  string(TOUPPER ${kind} library_type)
  add_library(inkfield_${kind} ${library_type} $<TARGET_OBJECTS:inkfield_objects>)
  add_library(inkfield::${kind} ALIAS inkfield_${kind})
  target_include_directories(inkfield_${kind} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  set_target_properties(inkfield_${kind} PROPERTIES EXPORT_NAME ${kind}
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  if(UNIX)
    target_link_libraries(inkfield_${kind} PUBLIC m)
  endif()
  install(TARGETS inkfield_${kind} EXPORT inkfield)
endforeach()
if(has_shared)
  set_target_properties(inkfield_shared PROPERTIES
    OUTPUT_NAME inkfield VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
endif()
if(NOT MSVC) # There the name belongs to the shared library's import library.
  set_target_properties(inkfield_static PROPERTIES OUTPUT_NAME inkfield)
endif()

install(EXPORT inkfield NAMESPACE inkfield:: FILE inkfield-config.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/inkfield)
install(DIRECTORY ../include/inkfield TYPE INCLUDE)
install(DIRECTORY ../shaders DESTINATION ${CMAKE_INSTALL_DATADIR}/inkfield)
