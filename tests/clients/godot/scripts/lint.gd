extends "case.gd"


func compile(folder: String) -> void:
	for inner in DirAccess.get_directories_at(folder):
		compile(folder.path_join(inner))
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			var script: GDScript = load(folder.path_join(file))
			check(script and script.can_instantiate(), file)
			print("compiled ", file)
