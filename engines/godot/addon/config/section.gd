@tool
@abstract
extends Resource
## What every part of a configuration is. The scripts beside this one are made from the library's
## table of fields.


## The names of its properties that are keys of a configuration file.
@abstract func keys() -> PackedStringArray


## The script of the section or sections that a key holds, or null.
@abstract func script_of(key: String) -> GDScript
