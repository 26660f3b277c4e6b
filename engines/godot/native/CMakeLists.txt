# The add-on's native library. It carries the core, the config module and libyaml within it.
# INK_GODOT names a folder with gdextension_interface.h and libyaml's source: see ../build.sh.
file(GLOB yaml_sources ${INK_GODOT}/libyaml/src/*.c)
add_library(inkfield_godot_yaml OBJECT ${yaml_sources})
target_include_directories(inkfield_godot_yaml SYSTEM PUBLIC ${INK_GODOT}/libyaml/include)
target_compile_definitions(inkfield_godot_yaml PUBLIC YAML_DECLARE_STATIC PRIVATE
  YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=0 YAML_VERSION_STRING="0.2")
target_compile_options(inkfield_godot_yaml PRIVATE -w)

file(GLOB sources CONFIGURE_DEPENDS *.c ${PROJECT_SOURCE_DIR}/modules/config/*.c)
add_library(inkfield_godot MODULE ${sources})
target_include_directories(inkfield_godot PRIVATE ${PROJECT_SOURCE_DIR}/modules/config/include)
target_include_directories(inkfield_godot SYSTEM PRIVATE ${INK_GODOT})
target_link_libraries(inkfield_godot PRIVATE inkfield::static inkfield_godot_yaml)
target_link_options(inkfield_godot PRIVATE -s -Wl,--gc-sections
  $<IF:$<BOOL:${WIN32}>,-static,LINKER:--exclude-libs=ALL>)
set_target_properties(inkfield_godot inkfield_godot_yaml PROPERTIES
  C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON EXCLUDE_FROM_ALL ON)
set_target_properties(inkfield_godot PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
