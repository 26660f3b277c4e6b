extends SceneTree
## Compiles every script below the folders that follow "--". The project makes warnings errors.


func _init() -> void:
	var count := 0
	for folder: String in OS.get_cmdline_user_args():
		count += _compile(folder)
	print("%d scripts compiled" % count)
	quit(0 if count > 0 else 1)


func _compile(folder: String) -> int:
	var count := 0
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension() == "gd":
			count += int(load(folder.path_join(file)) != null)
	for inner: String in DirAccess.get_directories_at(folder):
		count += _compile(folder.path_join(inner))
	return count
